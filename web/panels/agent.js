// Whether an agent is there, what it is calling, and who has the brush.

import { element } from "../dom.js";
import { repeat } from "../lit-html/directives/repeat.js";
import { html, nothing, render } from "../lit-html/lit-html.js";
import { button } from "./bar.js";

/** @import { Engine } from "../engine.js" */
/** @import { View } from "./panels.js" */

/**
 * @typedef {{ number: number, tool: string, state: "running" | "done" | "refused", outcome: string }} ToolCall
 * @typedef {{ status: string, present: boolean, calls: ToolCall[] }} Visitors
 */

/** @param {Visitors} visitors */
export function showVisitors({ status, present, calls }) {
  const row = (/** @type {ToolCall} */ { tool, state, outcome }) =>
    html`<li class=${state} title=${outcome}><code>${tool}</code> ${outcome || "…"}</li>`;
  render(
    html`
      <p class=${present ? "status present" : "status"}>${status}</p>
      <ol aria-label="Latest calls">${repeat(calls, (call) => call.number, row)}</ol>`,
    element("visitors", HTMLElement),
  );
}

/**
 * While the agent has the brush, the way to take it back is above the sheet, where it cannot be missed.
 * @param {View["hand"]} hand
 * @param {Engine} engine
 */
export function showHand(hand, engine) {
  const [panel, banner] = [element("hand", HTMLElement), element("handed", HTMLElement)];
  const focused = panel.contains(document.activeElement) || banner.contains(document.activeElement);
  const control = button(hand.button, engine);
  render(hand.notice ? html`<p>${hand.notice}</p>${control}` : nothing, banner);
  render(hand.notice ? nothing : control, panel);
  if (focused) (hand.notice ? banner : panel).querySelector("button")?.focus();
}
