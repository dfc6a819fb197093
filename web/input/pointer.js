// Which pointer has the sheet, and which gesture it begins.

import { canvas } from "../canvas/sheet.js";
import { locator } from "../canvas/viewport.js";
import { element } from "../dom.js";
import { painting, panning, pinching, pressing } from "./gestures.js";

/** @import { Engine } from "../engine/client.js" */
/** @import { State } from "./gestures.js" */

/** A contact wider than this, in CSS pixels, is the side of a hand. */
const PALM_PX = 70;
/** For this long after a pen was last near the screen, its owner's fingers only pan and zoom. */
const PEN_IN_HAND_MS = 60_000;
const MIDDLE_BUTTON = 1;

/**
 * @param {Engine} engine
 * @param {() => string} tool
 * @param {() => void} onIdle called when a gesture has ended
 * @returns {{ active: () => boolean, cancel: () => void }}
 */
export function listenToPointer(engine, tool, onIdle) {
  const stage = element("stage", HTMLElement);
  const ring = element("ring", SVGCircleElement);
  /** Undefined when idle. @type {{ presses: PointerEvent[], state: State } | undefined} */
  let gesture;
  /** Where each finger is. @type {Map<number, PointerEvent>} */
  const fingers = new Map();
  let penSeenAt = -Infinity;

  const end = (/** @type {"release" | "cancel"} */ how) => {
    gesture?.state[how]();
    gesture = undefined;
    stage.classList.remove("pressed");
    onIdle();
  };
  const owns = (/** @type {PointerEvent} */ event) =>
    gesture?.presses.some((press) => press.pointerId === event.pointerId);

  /** @param {PointerEvent} event @returns {State} */
  function begin(event) {
    const penInHand = event.pointerType === "touch" && event.timeStamp - penSeenAt < PEN_IN_HAND_MS;
    if (penInHand || event.button === MIDDLE_BUTTON || tool() === "pan" || stage.matches(".spaced"))
      return panning(event);
    if (tool() === "select" || stage.matches(".picking")) return pressing(engine, event);
    return painting(engine, event, tool() === "wash");
  }

  stage.addEventListener("pointerdown", (event) => {
    if (event.button > MIDDLE_BUTTON || /** @type {Element} */ (event.target).closest("#reference")) return;
    const byTouch = gesture?.presses[0].pointerType === "touch";
    if (event.pointerType === "touch") {
      if (isPalm(event) || (gesture && !byTouch)) return;
      fingers.set(event.pointerId, event);
    }
    // A second finger makes it a pinch, and a pen makes it a resting palm.
    if (byTouch) end("cancel");
    if (gesture) return;
    // A half-typed field commits on losing focus, and must do so before the selection changes.
    canvas.focus({ preventScroll: true });
    canvas.classList.add("by-pointer");
    const pair =
      event.pointerType === "touch" && fingers.size > 1 ? [...fingers.values()].slice(-2) : undefined;
    gesture = pair ? { presses: pair, state: pinching(pair) } : { presses: [event], state: begin(event) };
    stage.setPointerCapture(event.pointerId); // so that a release outside the window still arrives
    stage.classList.add("pressed");
  });
  stage.addEventListener("pointermove", (event) => {
    if (fingers.has(event.pointerId)) fingers.set(event.pointerId, event);
    const { x, y } = locator()(event);
    ring.setAttribute("transform", `translate(${x} ${y})`);
    if (!gesture || !owns(event)) return;
    // A palm often lands as small as a finger, and then spreads.
    if (isPalm(event)) end("cancel");
    // With another button still down, letting go of the first is reported only as a move.
    else if (event.buttons & (gesture.presses[0].buttons || 1))
      gesture.state = gesture.state.move(event) ?? gesture.state;
    else end("release");
  });
  for (const [type, how] of /** @type {const} */ ([
    ["pointerup", "release"],
    ["pointercancel", "cancel"],
    ["lostpointercapture", "release"],
  ])) {
    stage.addEventListener(type, (event) => {
      if (type !== "lostpointercapture") fingers.delete(event.pointerId);
      if (owns(event) && (type !== "lostpointercapture" || event.target === stage)) end(how);
    });
  }
  for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
    const notePen = (/** @type {PointerEvent} */ event) => {
      if (event.pointerType === "pen") penSeenAt = event.timeStamp;
    };
    addEventListener(type, notePen, { capture: true });
  }
  // Or a flicked stroke starts a fling, and the browser spends the next tap on stopping it.
  stage.addEventListener("touchmove", (event) => gesture && event.preventDefault(), { passive: false });
  canvas.addEventListener("blur", () => canvas.classList.remove("by-pointer"));
  stage.addEventListener("contextmenu", (event) => gesture && event.preventDefault());
  return { active: () => gesture !== undefined, cancel: () => end("cancel") };
}

/** @param {PointerEvent} event */
function isPalm({ pointerType, width, height }) {
  return pointerType === "touch" && Math.max(width, height) > PALM_PX;
}
