// Show the view-model that sable/view/panels.py makes, and send back what the person does with it.

import { element } from "../dom.js";
import { keyed } from "../lit-html/directives/keyed.js";
import { repeat } from "../lit-html/directives/repeat.js";
import { html, nothing, render } from "../lit-html/lit-html.js";
import { bar, button } from "./bar.js";
import { TEMPLATES } from "./controls.js";
import { held } from "./held.js";

/** @import { Engine } from "../engine.js" */
/** @import { Files } from "../files.js" */
/** @import { Look } from "../trail.js" */
/** @import { Control, Handlers } from "./controls.js" */

/**
 * @typedef {{ label: string, enabled: boolean, action: string, given: object }} Button
 * @typedef {{ label: string, enabled: boolean, byAgent: boolean }} Walk
 *
 * @typedef {object} InHand The brush, or the selected mark.
 * @property {string} key
 * @property {string} heading
 * @property {string} remark
 * @property {Button[]} buttons
 * @property {Control[]} controls
 * @property {Button | null} remove
 *
 * @typedef {object} Reference
 * @property {string} key changes when its picture does
 * @property {"beside" | "alone" | "values" | "hidden"} showing
 * @property {Control[]} controls
 * @property {Button[]} buttons
 *
 * @typedef {object} View
 * @property {string} title
 * @property {number} width
 * @property {number} height
 * @property {boolean} unsaved
 * @property {Walk} undo
 * @property {Walk} redo
 * @property {{ label: string, timeLeft: string, dry: Button }} wet
 * @property {Look} trail
 * @property {string} outline SVG path data round the selected mark
 * @property {InHand} inHand
 * @property {Control[]} sheet
 * @property {Reference | null} reference
 * @property {{ notice: string, button: Button }} hand
 */

export class Panels {
  /** @type {View | undefined} */
  #view;
  /** @type {Element | undefined} */
  #abandoned;
  #typing = false;
  #engine;
  #files;

  /**
   * @param {Engine} engine
   * @param {Files} files
   */
  constructor(engine, files) {
    this.#engine = engine;
    this.#files = files;
  }

  /** @param {View} [view] */
  show(view = this.#view) {
    if (!view) return;
    this.#view = view;
    render(bar(view, this.#engine, this.#files), element("bar", HTMLElement));
    render(
      html`
        ${this.#inHand(view.inHand)}
        <details>
          <summary>Paper and sheet</summary>
          <div class="controls">${this.#controls(view.sheet)}</div>
        </details>
        ${this.#reference(view.reference)}`,
      element("panels", HTMLElement),
    );
    this.#tellOfTyping();
  }

  /** So that the agent does not change the selection under a half-typed field. */
  #tellOfTyping() {
    const typing = [...document.querySelectorAll("#in-hand textarea")].some((field) => held.has(field));
    if (typing !== this.#typing) this.#engine.act("type", { typing });
    this.#typing = typing;
  }

  /** @param {InHand} inHand */
  #inHand({ key, heading, remark, buttons, controls, remove }) {
    // Keyed, so that what was being typed about one mark can never be sent to another.
    return html`
      <section id="in-hand" class="controls">
        <h2 aria-live="polite">${heading}</h2>
        ${remark ? html`<p>${remark}</p>` : nothing}
        <div class="buttons outlined" ?hidden=${!buttons.length}>
          ${buttons.map((each) => button(each, this.#engine))}
          ${remove ? button(remove, this.#engine, "Delete") : nothing}
        </div>
        ${keyed(key, this.#controls(controls))}
      </section>`;
  }

  /** @param {Reference | null} reference */
  #reference(reference) {
    return html`
      <details ?open=${reference !== null}>
        <summary>Reference</summary>
        <div class="controls">
          ${reference ? this.#controls(reference.controls) : html`<p>Drop or paste a photo to paint from.</p>`}
          <div class="buttons outlined">
            <button type="button" @click=${this.#files.choosePhoto}>Choose a photo</button>
            ${reference?.buttons.map((each) => button(each, this.#engine))}
          </div>
        </div>
      </details>`;
  }

  /** @param {Control[]} controls */
  #controls(controls) {
    return repeat(
      controls,
      ({ kind, field, given }) => JSON.stringify([kind, field, given]),
      (control) => TEMPLATES[control.kind](control, this.#handlers(control)),
    );
  }

  /**
   * @param {Control} control
   * @returns {Handlers}
   */
  #handlers({ command, given, field }) {
    const hold = (/** @type {Event} */ event) => {
      const holder = /** @type {Element} */ (event.currentTarget);
      held.set(holder, event);
      return holder;
    };
    const send = (/** @type {Event} */ { target }, /** @type {boolean} */ done) => {
      const input = /** @type {HTMLInputElement} */ (target);
      if (this.#abandoned === input) return undefined;
      const value = input.type === "checkbox" ? input.checked : input.value;
      return this.#engine.act("change", { command, arguments: { ...given, [field]: value }, done });
    };
    const commit = (/** @type {Event} */ event) => this.#release(hold(event), send(event, true));
    return {
      hold: (event) => {
        hold(event);
        this.#tellOfTyping();
      },
      preview: (event) => {
        hold(event);
        send(event, false);
      },
      commit,
      // Text that Enter has sent raises a change again when the focus goes, and another mark may be selected by then.
      commitTyped: (event) =>
        held.get(/** @type {Element} */ (event.currentTarget))?.type === "input" && commit(event),
      escape: (event) => {
        const holder = /** @type {Element} */ (event.currentTarget);
        if (event.key !== "Escape" || held.get(holder)?.type !== "input") return;
        event.stopPropagation(); // or it would deselect the mark as well
        this.#abandoned = holder;
        this.#engine.act("drop_draft");
      },
      letGo: (event) => {
        const holder = /** @type {HTMLInputElement} */ (event.currentTarget);
        // An edit that ends on the value it began with raises no change event, which would come first.
        setTimeout(() => {
          this.#abandoned = undefined;
          if (held.get(holder)?.type !== "input") return;
          this.#release(holder, holder.type === "range" ? this.#engine.act("drop_draft") : undefined);
        });
      },
    };
  }

  /**
   * Go back to the view's value once the engine has answered, unless a newer edit has begun.
   * @param {Element} holder
   * @param {Promise<unknown> | undefined} answer
   */
  async #release(holder, answer) {
    const edit = held.get(holder);
    await answer;
    if (held.get(holder) !== edit) return;
    held.delete(holder);
    this.show();
  }
}
