// The paint box: its tabs, and the panel of the one that is open.

import { element } from "../dom.js";
import { keyed } from "../lit-html/directives/keyed.js";
import { live } from "../lit-html/directives/live.js";
import { html, nothing, render } from "../lit-html/lit-html.js";
import { controls } from "./controls.js";
import { Editing } from "./editing.js";
import { logPanel } from "./log.js";

/** @import { Engine } from "../engine/client.js" */
/** @import { Files } from "../storage/files.js" */
/** @import { Context } from "./controls.js" */
/** @import { View } from "./view.js" */
/** @typedef {"paint" | "sheet" | "duet" | "log"} Tab */

export class Panels {
  /** @type {View | undefined} */
  #view;
  /** @type {Tab} */
  #tab = "paint";
  /** @type {Context} */
  #context;
  #editing;

  /** @param {Engine} engine @param {Files} files */
  constructor(engine, files) {
    this.#editing = new Editing(engine, () => this.show());
    this.#context = { engine, files, unfolded: new Set(), handlers: (each) => this.#editing.handlers(each) };
  }

  /** @param {Tab} tab */
  turnTo(tab) {
    if (tab !== this.#tab) element("scroll", HTMLElement).scrollTop = 0;
    this.#tab = tab;
    this.show();
  }

  /** @param {View} [view] */
  show(view = this.#view) {
    if (!view) return;
    this.#view = view;
    const tab = (/** @type {Tab} */ name, /** @type {string} */ label, badge = "") => html`
      <label>
        <input type="radio" name="tab" aria-label=${label} .checked=${live(name === this.#tab)}
          @change=${() => this.turnTo(name)}>${label}${badge ? html`<small>${badge}</small>` : nothing}
      </label>`;
    render(
      html`<fieldset aria-label="Panel">
        ${tab("paint", view.paint.tab)}${tab("sheet", "Sheet")}${tab("duet", "Duet", view.duet.badge)}${tab("log", "Log")}
      </fieldset>`,
      element("tabs", HTMLElement),
    );
    const focused = document.activeElement;
    render(keyed(this.#tab, this.#panel(view)), element("panel", HTMLElement));
    if (focused instanceof HTMLTextAreaElement && focused !== document.activeElement) {
      // The agent has moved the field or taken it away, and the person's next keys are still meant for it.
      if (focused.isConnected) focused.focus();
      else document.body.classList.add("interrupted");
    }
    this.#editing.tellOfTyping();
  }

  /** @param {View} view */
  #panel({ paint, sheet, duet, log }) {
    if (this.#tab === "log") return logPanel(log, this.#context.engine);
    if (this.#tab !== "paint")
      return html`<div class="controls">${controls(this.#tab === "duet" ? duet.controls : sheet, this.#context)}</div>`;
    // Keyed, so that what was being typed about one mark can never be sent to another. The first row is
    // not, so that its buttons keep the focus as they step from mark to mark.
    const [first, ...rest] = paint.controls;
    return html`
      <section id="in-hand" class="controls">
        <h2 aria-live="polite" ?hidden=${!paint.heading}>${paint.heading}</h2>
        ${controls([first], this.#context)} ${keyed(paint.key, controls(rest, this.#context))}
      </section>`;
  }
}
