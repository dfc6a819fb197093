// The shape of the view-model that sable/ui/panels/ makes. This file has only types.

/** @import { Overlay } from "../canvas/overlay.js" */
/** @import { Look } from "../canvas/trail.js" */
/** @import { AgentStatus } from "./agent.js" */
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
 * @typedef {{ label: string, timeLeft: string, dry: Control }} Wetness
 * @typedef {{ title: string, unsaved: boolean, history: Control[], wet: Wetness }} Bar
 * @typedef {{ at: number, of: number, playing: boolean, caption: string }} Replay
 * @typedef {{ buttons: Control[], replay: Replay | null }} Dock
 * @typedef {{ heading: string, text: string, buttons: Control[], loud: boolean }} Banner
 * @typedef {{ number: number, who: string, kind: string, what: string, state: string, button: Control | null }} Entry
 * @typedef {{ entries: Entry[], more: Control | null }} Log
 *
 * @typedef {object} View
 * @property {Paper} paper
 * @property {Overlay} overlay
 * @property {Bar} bar
 * @property {Dock} dock
 * @property {Banner[]} banners
 * @property {Control[]} hand
 * @property {AgentStatus} agent
 * @property {Record<string, string>} pictures
 * @property {{ key: string, tab: string, heading: string, controls: Control[] }} paint the brush, or the selection
 * @property {Control[]} sheet
 * @property {{ badge: string, controls: Control[] }} duet
 * @property {Log} log
 * @property {string[]} versions their names, so that the open dialog can follow the agent's changes
 */

export {};
