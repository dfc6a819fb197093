// The templates for each kind of control that sable/view/controls.py describes.

import { repeat } from "../lit-html/directives/repeat.js";
import { styleMap } from "../lit-html/directives/style-map.js";
import { html } from "../lit-html/lit-html.js";
import { unlessHeld } from "./held.js";

/**
 * @typedef {{ value: string, label: string, colours?: string[] }} Option
 *
 * @typedef {object} Control
 * @property {keyof typeof TEMPLATES} kind
 * @property {string} command sent with the arguments in `given`, and the new value as `field`
 * @property {object} given
 * @property {string} field
 * @property {string} label
 * @property {string} hint
 * @property {string | number | boolean} value
 * @property {boolean} enabled
 * @property {string} [reading] the value in words
 * @property {Option[]} [options]
 * @property {string[]} [ends] words for the two ends of a slider
 * @property {number} [min]
 * @property {number} [max]
 * @property {number} [step]
 * @property {number} [maxLength]
 *
 * @typedef {object} Handlers
 * @property {(event: Event) => void} hold the value is changing, and is not worth showing yet
 * @property {(event: Event) => void} preview the value is changing, and the paint should follow
 * @property {(event: Event) => void} commit
 * @property {(event: Event) => void} commitTyped the same, unless nothing has been typed since the last
 * @property {(event: Event) => void} letGo the person has left the control, changed or not
 * @property {(event: KeyboardEvent) => void} escape on Escape, the rest of a drag counts for nothing
 *
 * @typedef {(control: Control, on: Handlers) => unknown} Template
 */

/** @type {Template} */
const slider = ({ label, hint, value, enabled, reading, ends = [], min, max, step }, on) => html`
  <label class="row" title=${hint}>
    <span>${label}</span>
    <input type="range" aria-label=${label} aria-description=${ends.join(" to ")} aria-valuetext=${reading}
      min=${min} max=${max} step=${step} .value=${unlessHeld(value)} ?disabled=${!enabled}
      @input=${on.preview} @change=${on.commit} @pointerup=${on.letGo} @pointercancel=${on.letGo}
      @blur=${on.letGo} @keydown=${on.escape}>
    <span class="reading" aria-hidden="true">${reading}</span>
  </label>`;

/** A textarea so that a long note wraps and can be read whole. Enter still commits. @type {Template} */
const text = ({ label, hint, value, enabled, maxLength }, on) => html`
  <label class="row" title=${hint}>
    <span>${label}</span>
    <textarea rows="1" enterkeyhint="done" autocomplete="off" spellcheck="false" maxlength=${maxLength}
      .value=${unlessHeld(value)} ?disabled=${!enabled}
      @input=${on.hold} @change=${on.commitTyped} @blur=${on.letGo}
      @keydown=${(/** @type {KeyboardEvent} */ event) => {
        if (event.key !== "Enter" || event.isComposing) return;
        event.preventDefault();
        on.commitTyped(event);
      }}></textarea>
  </label>`;

/** @type {Template} */
const toggle = ({ label, hint, value, enabled }, on) => html`
  <label class="toggle" title=${hint}>
    <input type="checkbox" .checked=${unlessHeld(value)} ?disabled=${!enabled} @change=${on.commit}>
    <span>${label}</span>
  </label>`;

/** @type {Template} */
const choice = (control, on) => html`
  <fieldset class="row" aria-label=${control.label} ?disabled=${!control.enabled} @change=${on.commit}>
    <span aria-hidden="true" title=${control.hint}>${control.label}</span>
    <div class="chips">
      ${eachOption(control, (option) => html`<label>${radio(control, option)}${option.label}</label>`)}
    </div>
  </fieldset>`;

/** @type {Template} */
const pans = (control, on) => html`
  <fieldset aria-label=${control.label} ?disabled=${!control.enabled} @change=${on.commit}>
    <div class="pans">${eachOption(control, (option) => pan(control, option))}</div>
    <p class="tube" aria-hidden="true">${control.reading}</p>
  </fieldset>`;

export const TEMPLATES = { slider, text, toggle, choice, pans };

/**
 * @param {Control} control
 * @param {Option} option
 */
function pan(control, option) {
  const [masstone, tint] = option.colours ?? [];
  return html`
    <label class=${masstone ? "pan" : "pan water"} title=${option.label}
      style=${styleMap({ "--masstone": masstone, "--tint": tint })}>${radio(control, option)}</label>`;
}

/**
 * @param {Control} control
 * @param {Option} option
 */
function radio({ command, field, value }, option) {
  return html`<input type="radio" name="${command}-${field}" value=${option.value} aria-label=${option.label}
    .checked=${unlessHeld(option.value === value)}>`;
}

/**
 * Keyed, so that focus stays on its option when the agent adds or reorders others.
 * @param {Control} control
 * @param {(option: Option) => unknown} template
 */
function eachOption({ options = [] }, template) {
  return repeat(options, (option) => option.value, template);
}
