// The list of things that were removed, as the gallery and the versions show it.

import { html, nothing } from "../lit-html/lit-html.js";

/** @param {string} heading @param {{ name: string, putBack: () => unknown }[]} items */
export function removedList(heading, items) {
  const row = (/** @type {(typeof items)[number]} */ { name, putBack }) => html`
    <li>
      <span dir="auto">${name}</span>
      <button type="button" aria-label="Put back “${name}”" @click=${putBack}>Put back</button>
    </li>`;
  return items.length
    ? html`<h3>${heading}</h3><ul class="removed" aria-label=${heading}>${items.map(row)}</ul>`
    : nothing;
}
