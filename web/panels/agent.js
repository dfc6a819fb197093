// Whether an agent is there, and what it is calling.

import { element, withQuotes } from "../dom.js";
import { repeat } from "../lit-html/directives/repeat.js";
import { html, render } from "../lit-html/lit-html.js";

/**
 * @typedef {{ number: number, tool: string, state: "running" | "done" | "refused", outcome: string }} ToolCall
 * @typedef {{ status: string, present: boolean, elsewhere: boolean, calls: ToolCall[] }} AgentStatus
 */

/** @param {AgentStatus} status */
export function showAgent({ status, present, elsewhere, calls }) {
  element("bring-agent", HTMLButtonElement).hidden = !elsewhere;
  const arrived = element("arrived", HTMLElement);
  arrived.classList.toggle("present", present);
  const words = present ? "An agent has arrived." : "Waiting for an agent…";
  if (arrived.textContent !== words) arrived.textContent = words;
  const row = (/** @type {ToolCall} */ { tool, state, outcome }) =>
    html`<li class=${state} title=${outcome}><code>${tool}</code> ${withQuotes(outcome || "…")}</li>`;
  render(
    html`
      <p class=${present ? "status present" : "status"}>${status}</p>
      <ol aria-label="Latest calls">${repeat(calls, (call) => call.number, row)}</ol>`,
    element("agent-status", HTMLElement),
  );
}
