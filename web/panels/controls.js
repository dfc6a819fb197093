// The templates for each kind of control that sable/ui/panels/controls.py and its users describe.

import { repeat } from "../lit-html/directives/repeat.js";
import { styleMap } from "../lit-html/directives/style-map.js";
import { html, nothing } from "../lit-html/lit-html.js";
import { button } from "./button.js";
import { unlessHeld } from "./held_controls.js";

/** @import { Engine } from "../engine/client.js" */
/** @import { Files } from "../storage/files.js" */
/** @import { Handlers } from "./editing.js" */

/**
 * @typedef {object} Control Each kind uses some of these.
 * @property {keyof typeof TEMPLATES} kind
 * @property {string} label
 * @property {string} [hint]
 * @property {boolean} [enabled]
 * @property {Control[]} [controls] inside it
 * @property {string} [command] sent with the arguments in `given`, and the new value as `field`
 * @property {object} [given]
 * @property {string} [field]
 * @property {string | number | boolean} [value]
 * @property {unknown[]} [values] what a toggle sends for off and for on
 * @property {{ value: string, label: string }[]} [options]
 * @property {string} [reading] the value in words
 * @property {string[]} [ends] words for the two ends of a slider
 * @property {number} [min]
 * @property {number} [max]
 * @property {number} [step]
 * @property {number} [maxLength]
 * @property {string} [placeholder]
 * @property {import("../engine/protocol.js").Request} [request] what a button asks of the engine
 * @property {string} [name] a button's label in full
 * @property {string} [key] its shortcut
 * @property {string} [tool] to be taken up as it is pressed
 * @property {string} [icon]
 * @property {boolean} [pressed]
 * @property {string} [colour]
 * @property {number[]} [place] a pan's column and row in the picture of them all, then how many of each it has
 * @property {boolean} [clean] whether a pan holds only water
 * @property {boolean} [icons] whether a row is of icons
 * @property {boolean} [inUse]
 * @property {string} [id]
 * @property {string} [text]
 * @property {string} [state]
 * @property {string | null} [holder]
 * @property {boolean} [finished]
 *
 * @typedef {object} Context
 * @property {Engine} engine
 * @property {Files} files
 * @property {(control: Control) => Handlers} handlers
 * @property {Set<string>} unfolded the labels of the groups that are open
 *
 * @typedef {(control: Control, context: Context) => unknown} Template
 */

/**
 * Keyed, so that the focus stays on a control when others come and go.
 * @param {Control[] | undefined} list
 * @param {Context} context
 * @returns {unknown}
 */
export function controls(list = [], context) {
  const key = (/** @type {Control} */ each, /** @type {number} */ i) =>
    `${each.kind} ${each.field ?? each.id ?? (["group", "card"].includes(each.kind) ? each.label : i)}`;
  return repeat(list, key, (control) => TEMPLATES[control.kind](control, context));
}

/** @type {Template} */
function slider(control, { handlers }) {
  const { label, field, hint, value, enabled, reading, ends = [], min, max, step } = control;
  const on = handlers(control);
  return html`
    <label class="field" title=${hint}>
      <span>${label}</span>
      <input type="range" name=${field} aria-label=${label} aria-description=${ends.join(" to ") || nothing}
        aria-valuetext=${reading} min=${min} max=${max} step=${step} .value=${unlessHeld(value)} ?disabled=${!enabled}
        @input=${on.preview} @change=${on.commit} @pointerup=${on.letGo} @pointercancel=${on.letGo}
        @blur=${on.letGo} @keydown=${on.escape}>
      <span class="reading" aria-hidden="true">${reading}</span>
    </label>`;
}

/** A textarea so that a long note wraps and can be read whole. Enter still commits. @type {Template} */
function text(control, { handlers }) {
  const { label, hint, value, enabled, maxLength, placeholder } = control;
  const on = handlers(control);
  const enter = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    on.commitTyped(event);
  };
  return html`
    <label class="field" title=${hint}>
      <span>${label}</span>
      <textarea rows="1" dir="auto" aria-label=${label} enterkeyhint="done" autocomplete="off" spellcheck="false"
        maxlength=${maxLength ?? nothing} placeholder=${placeholder ?? nothing}
        .value=${unlessHeld(value)} ?disabled=${!enabled}
        @input=${on.hold} @change=${on.commitTyped} @blur=${on.letGo} @keydown=${enter}></textarea>
    </label>`;
}

/** @type {Template} */
function toggle(control, { handlers }) {
  return html`
    <label class="toggle" title=${control.hint ?? nothing}>
      <input type="checkbox" .checked=${unlessHeld(control.value)} ?disabled=${!control.enabled}
        @change=${handlers(control).commit}>
      <span>${control.label}</span>
    </label>`;
}

/** @type {Template} */
function choice(control, { handlers }) {
  const { command, field, label, value, enabled, options = [] } = control;
  const chip = (/** @type {(typeof options)[number]} */ option) => html`
    <label><input type="radio" name="${command}-${field}" value=${option.value} aria-label=${option.label}
      .checked=${unlessHeld(option.value === value)}><bdi>${option.label}</bdi></label>`;
  return html`
    <fieldset class="field" aria-label=${label} ?disabled=${!enabled} @change=${handlers(control).commit}>
      <span aria-hidden="true">${label}</span>
      <div class="chips">${repeat(options, (option) => option.value, chip)}</div>
    </fieldset>`;
}

/** @type {Template} */
function menu(control, { handlers }) {
  const item = (/** @type {{ value: string, label: string }} */ { value, label }) =>
    html`<option dir="auto" value=${value} .selected=${unlessHeld(value === control.value)}>${label}</option>`;
  return html`
    <label class="field">
      <span>${control.label}</span>
      <select aria-label=${control.label} @change=${handlers(control).commit}>${control.options?.map(item)}</select>
    </label>`;
}

/** One stop for the Tab key, and the arrows move within it. @type {Template} */
function pans({ label, controls: each = [] }, { engine }) {
  const firstPressed = each.findIndex((pan) => pan.pressed);
  const stop = Math.max(firstPressed, 0);
  const walk = (/** @type {KeyboardEvent} */ { key, target }) => {
    const pan = /** @type {Element} */ (target);
    const next = /Right|Down/.test(key)
      ? pan.nextElementSibling
      : /Left|Up/.test(key) && pan.previousElementSibling;
    if (next instanceof HTMLElement) next.focus();
  };
  const pan = (
    /** @type {Control} */ { label, pressed, enabled, colour, clean, place = [], request },
    /** @type {number} */ i,
  ) => html`
    <button type="button" class=${clean ? "pan clean" : "pan"} aria-label=${label} title=${label}
      aria-pressed=${pressed} aria-disabled=${!enabled} tabindex=${i === stop ? 0 : -1}
      style=${styleMap({ "--colour": colour, "--column": place[0], "--row": place[1], "--columns": place[2], "--rows": place[3] })}
      @click=${() => enabled && request && engine.act(request)}></button>`;
  return html`<div class="pans" role="toolbar" aria-label=${label} @keydown=${walk}>${each.map(pan)}</div>`;
}

/** @type {Template} */
function well({ label, colour, controls: each }, context) {
  return html`
    <div class="well" role="group" aria-label="Mixing well">
      <i style=${styleMap({ "--colour": colour })}></i>${controls(each, context)}${label ? html`<p>${label}</p>` : nothing}
    </div>`;
}

/** @type {Template} */
function group({ label, inUse, controls: each }, context) {
  const { unfolded } = context;
  const remember = (/** @type {ToggleEvent} */ { newState }) =>
    newState === "open" ? unfolded.add(label) : unfolded.delete(label);
  return html`
    <details ?open=${unfolded.has(label)} @toggle=${remember}>
      <summary>${label}${inUse ? html`<small>in use</small>` : nothing}</summary>
      <div class="controls">${controls(each, context)}</div>
    </details>`;
}

/** @type {Template} */
function card({ label, text: brief, state, holder, finished, colour, controls: moves }, context) {
  return html`
    <section class="card ${holder ?? "free"} ${finished ? "finished" : ""}" aria-label=${label}
      style=${styleMap({ "--who": colour })}>
      <h3 dir="auto">${label}</h3>
      <div class="buttons outlined">${controls(moves, context)}</div>
      ${state ? html`<small>${state}</small>` : nothing} ${brief ? html`<p dir="auto">${brief}</p>` : nothing}
    </section>`;
}

/** @satisfies {Record<string, Template>} */
const TEMPLATES = {
  ...{ slider, text, toggle, choice, menu, pans, well, group, card },
  button: (control, { engine }) => button(control, engine),
  afresh: ({ label, name, request }, { engine, files }) =>
    html`<button type="button" aria-label=${name} title="On a new sheet" data-once
      @click=${async () => (await files.blank()) && request && engine.act(request)}>${label}</button>`,
  photo: ({ label }, { files }) =>
    html`<button type="button" data-once @click=${files.choosePhoto}>${label}</button>`,
  row: ({ icons, controls: each }, context) =>
    html`<div class=${icons ? "buttons spread" : "buttons outlined"}>${controls(each, context)}</div>`,
  layer: ({ label, controls: each }, context) =>
    html`<div class="layer" role="group" aria-label=${label}>${controls(each, context)}</div>`,
  heading: ({ label }) => html`<h2 dir="auto">${label}</h2>`,
  remark: ({ label }) => html`<p>${label}</p>`,
  sample: ({ label }) => html`<div id="sample" role="img" aria-label=${label}></div>`,
};
