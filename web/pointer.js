// The pointer on the sheet, as a few named states: idle, painting, pressing a mark and carrying it.

import { canvas, locator } from "./sheet.js";
import { Trail } from "./trail.js";

/** @import { Engine } from "./engine.js" */

/**
 * @typedef {object} State
 * @property {(event: PointerEvent) => State | undefined} move gives the next state, if it is another
 * @property {() => void} release
 * @property {() => void} cancel
 */

/** A press that wanders less than this is a click. */
const DRAG_PX = 4;

/**
 * @param {HTMLElement} stage the sheet and its margin, where a stroke may also begin
 * @param {Engine} engine
 * @param {() => string} tool
 * @returns {{ active: () => boolean, cancel: () => void }}
 */
export function listenToPointer(stage, engine, tool) {
  /** Undefined when idle. @type {{ press: PointerEvent, state: State } | undefined} */
  let gesture;
  const end = (/** @type {"release" | "cancel"} */ how) => {
    gesture?.state[how]();
    gesture = undefined;
  };
  const owns = (/** @type {PointerEvent} */ event) => event.pointerId === gesture?.press.pointerId;

  stage.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || /** @type {Element} */ (event.target).closest("#reference")) return;
    // A second finger makes it a pinch, and a pen makes it a resting palm.
    if (gesture?.press.pointerType === "touch") end("cancel");
    if (gesture || !event.isPrimary) return;
    // A half-typed field commits on losing focus, and must do so before the selection changes.
    canvas.focus({ preventScroll: true });
    stage.setPointerCapture(event.pointerId); // so that a release outside the window still arrives
    const state = tool() === "select" ? pressing(engine, event) : painting(engine, event, tool() === "wash");
    gesture = { press: event, state };
  });
  stage.addEventListener("pointermove", (event) => {
    if (!gesture || !owns(event)) return;
    // With another button still down, letting go of the first is reported only as a move.
    if (event.buttons & 1) gesture.state = gesture.state.move(event) ?? gesture.state;
    else end("release");
  });
  stage.addEventListener("pointerup", (event) => owns(event) && end("release"));
  stage.addEventListener("pointercancel", (event) => owns(event) && end("cancel"));
  stage.addEventListener("lostpointercapture", (event) => owns(event) && end("release"));
  stage.addEventListener("contextmenu", (event) => gesture && event.preventDefault());
  return { active: () => gesture !== undefined, cancel: () => end("cancel") };
}

/**
 * The brush is on the paper. Cancelling leaves no mark.
 * @param {Engine} engine
 * @param {PointerEvent} press
 * @param {boolean} wash
 * @returns {State}
 */
function painting(engine, press, wash) {
  const trail = new Trail(wash);
  const locate = locator();
  const draw = (/** @type {PointerEvent[]} */ events) => {
    const samples = events.map((event) => {
      const { x, y } = locate(event);
      return [x, y, event.pressure];
    });
    engine.act("draw", { samples, done: false });
    trail.extend(samples, engine.asked);
  };
  engine.act("touch", { pointer: press.pointerType, pixel: locate(press).pixel });
  draw([press]);
  return {
    move(event) {
      const between = event.getCoalescedEvents?.() ?? []; // absent on plain HTTP
      draw(between.length ? between : [event]);
      return undefined;
    },
    release() {
      engine.act("draw", { samples: [], done: true });
      trail.end(engine.asked);
    },
    cancel() {
      engine.act("cancel");
      trail.remove();
    },
  };
}

/**
 * Down with the select tool, and not yet a click or a drag. Cancelling selects nothing.
 * @param {Engine} engine
 * @param {PointerEvent} press
 * @returns {State}
 */
function pressing(engine, press) {
  const place = locator()(press);
  return {
    move(event) {
      if (Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < DRAG_PX)
        return undefined;
      engine.act("grab", place);
      const next = carrying(engine, place);
      next.move(event);
      return next;
    },
    release: () => engine.act("click", place),
    cancel() {},
  };
}

/**
 * A mark follows the pointer. Cancelling puts it back.
 * @param {Engine} engine
 * @param {{ x: number, y: number }} from
 * @returns {State}
 */
function carrying(engine, from) {
  const locate = locator();
  let shift = { dx: 0, dy: 0 };
  return {
    move(event) {
      const { x, y } = locate(event);
      shift = { dx: x - from.x, dy: y - from.y };
      engine.act("move", { ...shift, done: false });
      return undefined;
    },
    release: () => engine.act("move", { ...shift, done: true }),
    cancel: () => engine.act("cancel"),
  };
}
