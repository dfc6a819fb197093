// A button that the view-model describes.

import { html, nothing } from "../lit-html/lit-html.js";

/** @import { Engine } from "../engine/client.js" */
/** @import { Control } from "./controls.js" */

/** What the last click asked for. */
let lastAsked = "";

/**
 * aria-disabled rather than disabled, which would drop the focus when a press uses the button up.
 * @param {Control} control
 * @param {Engine} engine
 */
export function button(control, engine) {
  const { label, name, hint, key, icon: picture, text, pressed, enabled, request, tool } = control;
  const shortcut = key && `(${key.replace("Control", "Ctrl")})`;
  const tip = [picture ? label : hint, shortcut].filter(Boolean).join(" ");
  const press = (/** @type {MouseEvent} */ { detail }) => {
    // The first click of two may have put another button here, such as Release in place of Take.
    const asked = JSON.stringify(request);
    if (!(enabled && request) || (detail > 1 && asked !== lastAsked)) return;
    lastAsked = asked;
    engine.act(request);
    if (tool) /** @type {HTMLElement} */ (document.querySelector(`#tools [value=${tool}]`)).click();
  };
  return html`<button type="button" aria-label=${name ?? (picture ? label : nothing)} title=${tip || nothing}
    aria-pressed=${pressed ?? nothing} aria-disabled=${!enabled} aria-keyshortcuts=${key || nothing}
    @click=${press}>${picture ? icon(picture) : label}${text ? html`<small>${text}</small>` : nothing}</button>`;
}

/** @param {string} name of a symbol in icons.svg */
export function icon(name) {
  return html`<svg aria-hidden="true"><use href="icons.svg#${name}"/></svg>`;
}
