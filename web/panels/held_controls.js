// Keep a control showing the view's value, except while the person has hold of it.

import { Directive, directive } from "../lit-html/directive.js";
import { noChange } from "../lit-html/lit-html.js";

/** @import { PropertyPart } from "../lit-html/directive.js" */

/** The controls being typed in, dragged, or waiting for an answer, each with its latest edit. */
export const held = /** @type {WeakMap<Element, Event>} */ (new WeakMap());

class UnlessHeld extends Directive {
  /** @param {unknown} value */
  render(value) {
    return value;
  }

  /**
   * lit-html compares with what it last wrote, so it would leave a refused value in its control.
   * @param {PropertyPart} part
   * @param {[unknown]} values
   */
  update({ element, name }, [value]) {
    // A fieldset or a select is held on behalf of its options.
    const isHeld = held.has(element) || held.has(element.closest("fieldset, select") ?? element);
    if (!isHeld && String(Reflect.get(element, name)) !== String(value)) Reflect.set(element, name, value);
    return noChange;
  }
}

/** For a property binding, such as `.value=${unlessHeld(text)}`. */
export const unlessHeld = directive(UnlessHeld);
