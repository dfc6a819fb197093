// The shape of the view-model that sable/view/panels/ makes. This file has only types.

/** @import { Overlay } from "../canvas/overlay.js" */
/** @import { Look } from "../canvas/trail.js" */
/** @import { Visitors } from "./agent.js" */
/** @import { Control } from "./controls.js" */

/**
 * @typedef {object} Paper
 * @property {number} width
 * @property {number} height
 * @property {boolean} bare
 * @property {boolean} picking whether the next click names a mark, whatever the tool
 * @property {boolean} handed whether the agent has the brush
 * @property {boolean} mirror
 * @property {boolean} values
 * @property {"beside" | "alone" | "values" | "hidden"} reference
 * @property {Look} trail
 *
 * @typedef {{ label: string, enabled: boolean, byAgent: boolean }} Walk
 * @typedef {{ label: string, timeLeft: string, dry: Control }} Wetness
 * @typedef {{ title: string, unsaved: boolean, undo: Walk, redo: Walk, wet: Wetness }} Bar
 * @typedef {{ at: number, of: number, playing: boolean, caption: string }} Replay
 * @typedef {{ buttons: Control[], replay: Replay | null }} Dock
 * @typedef {{ heading: string, text: string, buttons: Control[], loud: boolean }} Banner
 * @typedef {{ number: number, who: string, byAgent: boolean, what: string }} Entry
 *
 * @typedef {object} View
 * @property {Paper} paper
 * @property {Overlay} overlay
 * @property {Bar} bar
 * @property {Dock} dock
 * @property {Banner[]} banners
 * @property {Control[]} hand
 * @property {Visitors} visitors
 * @property {Record<string, string>} pictures
 * @property {{ key: string, tab: string, heading: string, controls: Control[] }} paint the brush, or the selection
 * @property {Control[]} sheet
 * @property {{ badge: string, controls: Control[] }} duet
 * @property {Entry[]} log
 */

export {};
