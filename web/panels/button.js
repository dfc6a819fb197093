// A button that the view-model describes.

import { html, nothing } from "../lit-html/lit-html.js";

/** @import { Engine } from "../engine/client.js" */
/** @import { Control } from "./controls.js" */

/**
 * aria-disabled rather than disabled, which would drop the focus when a press uses the button up.
 * @param {Control} control
 * @param {Engine} engine
 */
export function button(
  { label, name, hint, key, icon: picture, pressed, enabled, action, given, tool },
  engine,
) {
  const tip = [picture ? label : hint, key && `(${key.replace("Control", "Ctrl")})`]
    .filter(Boolean)
    .join(" ");
  const press = () => {
    if (!(enabled && action)) return;
    engine.act(action, given);
    if (tool) /** @type {HTMLElement} */ (document.querySelector(`#tools [value=${tool}]`)).click();
  };
  return html`<button type="button" aria-label=${name ?? (picture ? label : nothing)} title=${tip || nothing}
    aria-pressed=${pressed ?? nothing} aria-disabled=${!enabled} aria-keyshortcuts=${key || nothing}
    @click=${press}>${picture ? icon(picture) : label}</button>`;
}

/** @param {string} name of a symbol in icons.svg */
export function icon(name) {
  return html`<svg aria-hidden="true"><use href="icons.svg#${name}"/></svg>`;
}
