// Keyboard shortcuts. index.html lists them.

import { canvas } from "../canvas/sheet.js";
import { panBy } from "../canvas/viewport.js";
import { element } from "../dom.js";

/** @import { Engine } from "../engine/client.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };
/** As aria-keyshortcuts spells them. @type {Record<string, string>} */
const SPELLINGS = { "+": "plus", backspace: "delete" };
const BIG_NUDGE = 10;
const PAN_PX = 60;
const SIZE_STEP = 1.25;

/** @param {Engine} engine @param {{ active: () => boolean, cancel: () => void }} pointer */
export function listenToKeys(engine, pointer) {
  const stage = element("stage", HTMLElement);
  /** How far a held arrow key has carried the mark. @type {{ dx: number, dy: number } | undefined} */
  let nudge;
  const letGo = (/** @type {Event} */ event) => {
    if (nudge) engine.act({ action: "act", command: "transform", arguments: nudge });
    nudge = undefined;
    if (event.type === "keyup" || event.target === window) stage.classList.remove("spaced");
  };
  for (const type of ["keyup", "pointerdown", "blur"]) addEventListener(type, letGo, { capture: true });

  const resume = () => document.body.classList.remove("interrupted");
  for (const type of ["pointerdown", "focusin"]) addEventListener(type, resume, { capture: true });

  /** @param {[number, number]} way @param {boolean} far */
  function arrow([x, y], far) {
    if (!document.querySelector("#outline path[d^='M']")) return panBy(-x * PAN_PX, -y * PAN_PX);
    const step = far ? BIG_NUDGE : 1;
    const across = stage.matches(".mirror") ? -x : x;
    nudge = { dx: (nudge?.dx ?? 0) + across * step, dy: (nudge?.dy ?? 0) + y * step };
    engine.act({ action: "act", command: "transform", arguments: nudge, done: false });
  }

  /** @param {KeyboardEvent} event @returns {(() => unknown) | undefined} */
  function shortcut({ key: typed, ctrlKey, metaKey, shiftKey, altKey, repeat, target }) {
    const key = typed?.toLowerCase(); // autofill sends key events that have no key
    if (!key || altKey || document.querySelector("dialog[open], :popover-open")) return undefined;
    if (pointer.active()) return key === "escape" ? pointer.cancel : key === " " ? () => {} : undefined;
    const command = ctrlKey || metaKey;
    // Text being typed has its own undo, and its own use for letters.
    const typing = target instanceof HTMLTextAreaElement || target instanceof HTMLSelectElement;
    if (typing && !(command && "so".includes(key))) return undefined;
    if (document.body.matches(".interrupted") && !command && key !== "tab")
      return key === "escape" || key === "enter" ? resume : () => {};
    if (command && "zy".includes(key))
      return () => engine.act({ action: "undo", redo: shiftKey || key === "y" });
    if (command && key === "a") return selectAll;
    if (key === "escape") return () => engine.act({ action: "select", what: "none" });
    if (key === " " && (target === canvas || target === document.body))
      return () => stage.classList.add("spaced");
    if (key in ARROWS && target === canvas) return () => arrow(ARROWS[key], shiftKey);
    if (!command && "[]".includes(key)) return () => resize(key === "]" ? SIZE_STEP : 1 / SIZE_STEP);
    // The rest press whichever control on the page claims the key.
    const control = claimant(`${command ? "control+" : ""}${SPELLINGS[key] ?? key}`);
    if (!control && (SPELLINGS[key] ?? key) === "delete")
      return () => engine.act({ action: "act", command: "remove" });
    if (repeat && control?.dataset.file) return () => {}; // a held Ctrl+S saves once
    return control && (() => control.click());
  }

  function selectAll() {
    claimant("v")?.click();
    engine.act({ action: "select", what: "all" });
  }

  addEventListener("keydown", (event) => {
    if (!event.repeat) letGo(event);
    const action = shortcut(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}

/** @param {string} keys */
function claimant(keys) {
  const found = document.querySelector(`[aria-keyshortcuts~="${CSS.escape(keys)}" i]`);
  return found instanceof HTMLElement ? found : undefined;
}

/** @param {number} factor */
function resize(factor) {
  const slider = document.querySelector("[name=width]:enabled");
  if (!(slider instanceof HTMLInputElement)) return;
  slider.valueAsNumber = (factor > 1 ? Math.ceil : Math.floor)(slider.valueAsNumber * factor);
  slider.dispatchEvent(new Event("change"));
}
