// Send what the person does with a control, and hold the control against the view until it is answered.

import { halfTyped, place } from "../storage/tab.js";
import { held } from "./held_controls.js";

/** @import { Engine } from "../engine/client.js" */
/** @import { Control } from "./controls.js" */

/**
 * @typedef {object} Handlers
 * @property {(event: Event) => void} hold the value is changing, and is not worth showing yet
 * @property {(event: Event) => void} preview the value is changing, and the paint should follow
 * @property {(event: Event) => void} commit
 * @property {(event: Event) => void} commitTyped the same, unless nothing has been typed since the last
 * @property {(event: Event) => void} letGo the person has left the control, changed or not
 * @property {(event: KeyboardEvent) => void} escape on Escape, the rest of a drag counts for nothing
 */

/** The fields of which any beginning is a good value, so that it can be kept through a reload. */
const FREE_TEXT = ["title", "name", "note"];

export class Editing {
  /** @type {Element | undefined} */
  #abandoned;
  #typing = false;
  #engine;
  #redraw;

  /**
   * @param {Engine} engine
   * @param {() => void} redraw shows the view's values again
   */
  constructor(engine, redraw) {
    this.#engine = engine;
    this.#redraw = redraw;
  }

  /** Tell the engine when a field is half typed, so that the agent does not change it meanwhile. */
  tellOfTyping() {
    const fields = [...document.querySelectorAll("#panel textarea")].filter((field) => held.has(field));
    if (!fields.length) halfTyped.set(undefined);
    const typing = fields.some((field) => field.closest("#in-hand"));
    if (typing !== this.#typing)
      this.#engine.act({ action: "do", what: typing ? "start_typing" : "stop_typing" });
    this.#typing = typing;
  }

  /** @param {Control} control @returns {Handlers} */
  handlers({ command = "", given, field = "", values }) {
    const holder = (/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.currentTarget);
    const editing = (/** @type {Element} */ element) => held.get(element)?.type === "input";
    /** @type {(value: unknown, done: boolean) => import("../engine/protocol.js").Change} */
    const request = (value, done) => ({
      action: "change",
      command,
      arguments: { ...given, [field]: value },
      done,
    });
    const send = (/** @type {Event} */ event, /** @type {boolean} */ done) => {
      held.set(holder(event), event);
      const input = /** @type {HTMLInputElement} */ (event.target);
      if (this.#abandoned === input) return undefined;
      const value = values ? values[Number(input.checked)] : input.value;
      return this.#engine.act(request(value, done));
    };
    const commit = (/** @type {Event} */ event) => this.#release(holder(event), send(event, true));
    return {
      hold: (event) => {
        held.set(holder(event), event);
        if (FREE_TEXT.includes(field))
          halfTyped.set({ sheet: place.sheet, request: request(holder(event).value, true) });
        this.tellOfTyping();
      },
      preview: (event) => send(event, false),
      commit,
      // Text that Enter has sent raises a change again as the focus goes, perhaps to another mark.
      commitTyped: (event) => editing(holder(event)) && commit(event),
      escape: (event) => {
        if (event.key !== "Escape" || !editing(holder(event))) return;
        event.stopPropagation(); // or it would deselect the mark as well
        this.#abandoned = holder(event);
        this.#engine.act({ action: "do", what: "drop_draft" });
      },
      letGo: (event) => {
        const input = holder(event);
        // An edit that ends on the value it began with raises no change event, which would come first.
        setTimeout(() => {
          this.#abandoned = undefined;
          if (!editing(input)) return;
          const isSlider = input.type === "range";
          this.#release(input, isSlider ? this.#engine.act({ action: "do", what: "drop_draft" }) : undefined);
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
    this.#redraw();
  }
}
