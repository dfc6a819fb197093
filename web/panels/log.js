// The Log: every step that led to the painting, each of which can be looked at or taken back.

import { repeat } from "../lit-html/directives/repeat.js";
import { html, nothing } from "../lit-html/lit-html.js";
import { button } from "./button.js";

/** @import { Entry, Log } from "./view.js" */

/** @param {Log} log @param {import("../engine/client.js").Engine} engine */
export function logPanel({ entries, more }, engine) {
  if (!entries.length) return html`<p>Every step shows here, with who took it.</p>`;
  const line = (/** @type {Entry} */ { number, who, kind, what, state, button: take }) => html`
    <li class="${kind} ${state}">
      <button type="button" data-opens="versions" data-about=${number} title="See the painting as it was then">
        <small>${number}</small><span><strong>${who}</strong> ${what}</span>
      </button>
      ${take ? button(take, engine) : nothing}
    </li>`;
  return html`<div class="buttons outlined"><button type="button" data-opens="versions">Versions and branches</button></div>
    <ol id="log" aria-label="Who did what">${repeat(entries, (entry) => entry.number, line)}</ol>
    ${more ? html`<div class="buttons outlined">${button(more, engine)}</div>` : nothing}`;
}
