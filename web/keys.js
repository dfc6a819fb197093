// Keyboard shortcuts. docs/page.md lists them.

import { canvas } from "./sheet.js";

/** @import { Engine } from "./engine.js" */
/** @import { Files } from "./files.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };
const BIG_NUDGE = 10;

/**
 * @param {Engine} engine
 * @param {Files} files
 * @param {{ active: () => boolean, cancel: () => void }} pointer
 */
export function listenToKeys(engine, files, pointer) {
  /** How far a held arrow key has carried the mark. @type {{ dx: number, dy: number } | undefined} */
  let nudge;
  const endNudge = () => {
    if (nudge) engine.act("move", { ...nudge, done: true });
    nudge = undefined;
  };
  for (const type of ["keyup", "pointerdown", "blur"]) addEventListener(type, endNudge, { capture: true });

  /**
   * @param {KeyboardEvent} event
   * @returns {(() => unknown) | undefined}
   */
  function shortcut({ key: typed, ctrlKey, metaKey, shiftKey, altKey, target }) {
    const key = typed?.toLowerCase(); // autofill sends key events that have no key
    if (altKey || document.querySelector("dialog[open]")) return undefined;
    if (pointer.active()) return key === "escape" ? pointer.cancel : undefined;
    const command = ctrlKey || metaKey;
    if (command && key === "s") return files.save;
    if (command && key === "o") return files.choose;
    // Text being typed has its own undo, and its own use for letters.
    if (target instanceof HTMLTextAreaElement) return undefined;
    if (command && key === "z") return () => engine.act(shiftKey ? "redo" : "undo");
    if (command) return key === "y" ? () => engine.act("redo") : undefined;
    if (key === "escape") return () => engine.act("deselect");
    if (key === "delete" || key === "backspace") return () => engine.act("remove");
    if (key in ARROWS && target === canvas) {
      const [dx, dy] = ARROWS[key].map((way) => way * (shiftKey ? BIG_NUDGE : 1));
      return () => {
        nudge = { dx: (nudge?.dx ?? 0) + dx, dy: (nudge?.dy ?? 0) + dy };
        engine.act("move", { ...nudge, done: false });
      };
    }
    // The rest press whichever control on the page claims the key.
    const claim = CSS.escape(key);
    const control = document.querySelector(`[aria-keyshortcuts="${claim}" i]`);
    return control instanceof HTMLElement ? () => control.click() : undefined;
  }

  addEventListener("keydown", (event) => {
    if (!event.repeat) endNudge();
    const action = shortcut(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
