// Let the agent's marks arrive one after another, behind its cursor.
//
// The sheet itself is always up to date, and the agent has its reply. A veil that holds the old picture
// lies over it, and is brought up to date along each mark in turn.

import { element } from "../dom.js";
import { canvas, context } from "./sheet.js";

/** @import { Arrival, Arrived, Frame } from "../engine/protocol.js" */
/** @import { Patch } from "./sheet.js" */

/**
 * @typedef {{ arrivals: Arrived | null, patches: Patch[], scale: number }} QueuedFrame
 */

const BATCH_MS = 3500;
const SLOWEST_MARK_MS = 380;
/** Marks quicker than this appear a frame at a time, since tracing each would take time from the engine. */
const WORTH_FOLLOWING_MS = 40;
const CURSOR_STAYS_MS = 5000;
/** Showing the veil stalls the page, so it is not done this soon after a stroke, when another may follow. */
const BETWEEN_STROKES_MS = 400;
const MOST_BYTES = 40e6;

const veil = element("veil", HTMLCanvasElement);
const cursor = element("cursor", HTMLElement);
/** The picture that the veil is being brought up to. */
const target = document.createElement("canvas");
const measuredPath = document.createElementNS("http://www.w3.org/2000/svg", "path");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** The frames still to be revealed, or undefined when there is no veil. @type {QueuedFrame[] | undefined} */
let pending;
let pressed = false;
let pressedAt = -Infinity;
let cursorTimer = 0;

// The person must never act on a picture that is out of date, or wait to see their own paint.
for (const type of ["pointerdown", "pointerup", "pointercancel", "keydown"]) {
  const listener = () => {
    if (pressed) pressedAt = performance.now();
    pressed = type === "pointerdown" || (pressed && type === "keydown");
    hideVeil();
  };
  addEventListener(type, listener, { capture: true });
}

/**
 * Queue a frame's marks to be revealed in turn. Call this before the frame is put on the sheet.
 * @param {Frame} frame
 * @param {Patch[]} patches
 */
export function letArrive({ arrivals, window, scale }, patches) {
  const sameSize = window?.[2] === canvas.width && window[3] === canvas.height;
  const waiting = (pending ?? []).flatMap((step) => step.patches);
  const bytes = waiting.reduce((sum, patch) => sum + patch.image.data.length, 0);
  const painting = pressed || performance.now() - pressedAt < BETWEEN_STROKES_MS;
  if (painting || reducedMotion.matches || document.hidden || !sameSize || bytes > MOST_BYTES) {
    hideVeil();
    const last = arrivals?.marks.at(-1);
    if (last) moveCursor(last, 1);
  } else if (pending) {
    pending.push({ arrivals, patches, scale });
  } else if (arrivals) {
    for (const each of [veil, target]) {
      Object.assign(each, { width: canvas.width, height: canvas.height });
      context(each).drawImage(canvas, 0, 0);
    }
    veil.hidden = false;
    pending = [{ arrivals, patches, scale }];
    play(pending);
  }
}

function hideVeil() {
  pending = undefined;
  veil.hidden = true;
  for (const each of [veil, target]) each.width = 0; // frees its memory
}

/** @param {QueuedFrame[]} queue */
async function play(queue) {
  let due = performance.now();
  for (let step = queue.shift(); step; step = queue.shift()) {
    for (const { image, left, top } of step.patches) context(target).putImageData(image, left, top);
    const ms = Math.min(BATCH_MS / (step.arrivals?.of ?? 1), SLOWEST_MARK_MS);
    for (const mark of step.arrivals?.marks ?? []) {
      due += ms;
      for (let done = 0; done < 1; ) {
        if (performance.now() < due) await new Promise(requestAnimationFrame);
        if (pending !== queue) return;
        const from = done;
        done = Math.min(Math.max(1 - (due - performance.now()) / ms, 0), 1);
        if (ms >= WORTH_FOLLOWING_MS) reveal(mark, from, done, step.scale);
        else moveCursor(mark, done);
      }
    }
    for (const { image, left, top } of step.patches) context(veil).putImageData(image, left, top);
  }
  hideVeil();
}

/**
 * Bring the veil up to date along a mark, between two shares of its length.
 * @param {Arrival} mark @param {number} from @param {number} to @param {number} scale
 */
function reveal(mark, from, to, scale) {
  const length = moveCursor(mark, to);
  const region = new Path2D(mark.fill ? mark.path : "");
  const veilContext = context(veil);
  veilContext.save();
  if (mark.fill) {
    // A wash soaks in all over.
    veilContext.globalAlpha = (to - from) / (1 - from);
  } else {
    const stride = Math.max(mark.width / 3, 2, length / 200);
    for (let along = from * length; along <= to * length; along += stride) {
      const { x, y } = measuredPath.getPointAtLength(along);
      region.moveTo(x, y);
      region.arc(x, y, 0.65 * mark.width + 3, 0, 7);
    }
  }
  veilContext.scale(scale, scale);
  veilContext.clip(region);
  veilContext.resetTransform();
  veilContext.drawImage(target, 0, 0);
  veilContext.restore();
}

/**
 * Put the agent's cursor a share of the way along a mark, and give the mark's length.
 * @param {Arrival} mark @param {number} share
 */
function moveCursor(mark, share) {
  measuredPath.setAttribute("d", mark.path);
  const length = measuredPath.getTotalLength();
  const { x, y } = measuredPath.getPointAtLength(share * length);
  cursor.style.setProperty("--left", String(x));
  cursor.style.setProperty("--top", String(y));
  cursor.classList.add("here");
  clearTimeout(cursorTimer);
  cursorTimer = setTimeout(() => cursor.classList.remove("here"), CURSOR_STAYS_MS);
  return length;
}
