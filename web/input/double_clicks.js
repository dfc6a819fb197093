// Ignore the second half of a double click when the first has changed what lies under the pointer.
//
// It would close the dialog that had just opened, press whatever had slid into place, or paint on the sheet.

const PRESSED_ONCE = ":is(dialog, #menu) button, [data-opens], [data-file], [data-once], [popovertarget]";
/** A finger's or a pen's press comes with no count, so a double tap is told by its time and place. */
const [DOUBLE_TAP_MS, DOUBLE_TAP_PX] = [350, 24];

/** @param {{ cancel: () => void }} pointer */
export function ignoreSecondClicks(pointer) {
  /** The last click, if it was on such a button. @type {MouseEvent | undefined} */
  let first;
  let ignoring = false;

  /** @param {Event} event */
  const swallow = (event) => {
    if (!ignoring) return;
    event.preventDefault();
    event.stopPropagation();
  };

  /** @param {PointerEvent} event */
  const tapsAgain = ({ pointerType, timeStamp, x, y }) =>
    first !== undefined &&
    pointerType !== "mouse" &&
    timeStamp - first.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(x - first.x, y - first.y) < DOUBLE_TAP_PX;

  /** @type {<K extends keyof WindowEventMap>(type: K, listener: (event: WindowEventMap[K]) => void) => void} */
  const on = (type, listener) => addEventListener(type, listener, { capture: true });

  on("pointerdown", (event) => {
    ignoring = tapsAgain(event);
    swallow(event);
  });
  on("mousedown", (event) => {
    ignoring ||= first !== undefined && event.detail > 1;
    if (ignoring) pointer.cancel(); // the pointerdown before it may have begun a stroke
    swallow(event);
  });
  on("cancel", swallow); // a press outside a dialog
  on("click", (event) => {
    if (!event.isTrusted) return;
    if (!ignoring) first = /** @type {Element} */ (event.target).closest(PRESSED_ONCE) ? event : undefined;
    swallow(event);
    ignoring = false;
  });
  on("keydown", () => {
    ignoring = false;
  });
}
