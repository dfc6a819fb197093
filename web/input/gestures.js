// What a pointer on the sheet can be doing, as a few named states.

import { Trail } from "../canvas/trail.js";
import { locator, panBy, zoomBy } from "../canvas/viewport.js";

/** @import { Engine } from "../engine/client.js" */

/**
 * @typedef {object} State
 * @property {(event: PointerEvent) => State | undefined} move gives the next state, if it is another
 * @property {() => void} release
 * @property {() => void} cancel
 */

/** A press that wanders less than this is a click. */
const DRAG_PX = 4;

/**
 * The brush is on the paper. Cancelling leaves no mark.
 * @param {Engine} engine
 * @param {PointerEvent} press
 * @param {boolean} wash
 * @returns {State}
 */
export function painting(engine, press, wash) {
  const trail = new Trail(wash);
  const locate = locator();
  const draw = (/** @type {PointerEvent[]} */ events) => {
    const samples = events.map((event) => {
      const { x, y } = locate(event);
      return [x, y, event.pressure, lean(event)];
    });
    engine.act({ action: "draw", samples, done: false });
    trail.extend(samples, engine.asked);
  };
  engine.act({ action: "touch", pointer: press.pointerType, pixel: locate(press).pixel });
  draw([press]);
  return {
    move(event) {
      const between = event.getCoalescedEvents?.() ?? []; // absent on plain HTTP
      draw(between.length ? between : [event]);
      return undefined;
    },
    release() {
      engine.act({ action: "draw", samples: [], done: true });
      trail.end(engine.asked);
    },
    cancel() {
      engine.act({ action: "do", what: "cancel" });
      trail.remove();
    },
  };
}

/**
 * Degrees from upright. tiltX and tiltY are the angles of the pen's shadows on two upright planes.
 * @param {PointerEvent} event
 */
function lean({ tiltX, tiltY }) {
  const radians = Math.PI / 180;
  return Math.atan(Math.hypot(Math.tan(tiltX * radians), Math.tan(tiltY * radians))) / radians;
}

/**
 * Down with the select tool, and not yet a click or a drag. Cancelling selects nothing.
 * @param {Engine} engine
 * @param {PointerEvent} press
 * @returns {State}
 */
export function pressing(engine, press) {
  const place = { ...locator()(press), add: press.shiftKey };
  const handle =
    /** @type {Element} */ (press.target).closest("[data-handle]")?.getAttribute("data-handle") ?? "";
  return {
    move(event) {
      if (Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < DRAG_PX)
        return undefined;
      engine.act({ action: "press", ...place, drags: true, handle });
      const next = dragging(engine, press);
      next.move(event);
      return next;
    },
    release: () => handle || engine.act({ action: "press", ...place }),
    cancel() {},
  };
}

/**
 * A mark, a handle or the corner of a box follows the pointer. Cancelling puts it back.
 * @param {Engine} engine
 * @param {PointerEvent} press
 * @returns {State}
 */
function dragging(engine, press) {
  const locate = locator();
  let last = press;
  const drag = (/** @type {boolean} */ done) => {
    const { x, y } = locate(last);
    engine.act({ action: "drag", x, y, done, snap: last.shiftKey });
  };
  return {
    move(event) {
      last = event;
      drag(false);
      return undefined;
    },
    release: () => drag(true),
    cancel: () => engine.act({ action: "do", what: "cancel" }),
  };
}

/**
 * The sheet follows the pointer, and stays wherever it is left.
 * @param {PointerEvent} press
 * @returns {State}
 */
export function panning(press) {
  let last = press;
  return {
    move(event) {
      panBy(event.clientX - last.clientX, event.clientY - last.clientY);
      last = event;
      return undefined;
    },
    release() {},
    cancel() {},
  };
}

/**
 * The sheet follows two fingers. When either lifts, the other paints nothing.
 * @param {PointerEvent[]} presses
 * @returns {State}
 */
export function pinching(presses) {
  const fingers = [...presses];
  const measure = () => {
    const [a, b] = fingers;
    const apart = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
    return { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2, apart };
  };
  return {
    move(event) {
      const before = measure();
      fingers[fingers.findIndex((finger) => finger.pointerId === event.pointerId)] = event;
      const now = measure();
      zoomBy(now.apart / before.apart, before);
      panBy(now.clientX - before.clientX, now.clientY - before.clientY);
      return undefined;
    },
    release() {},
    cancel() {},
  };
}
