// Let the agent's marks arrive one after another, behind its cursor.
//
// The sheet itself is always up to date, and the agent has its reply. A veil that holds the old picture
// lies over it, and is brought up to date along each mark in turn.

import { element } from "../dom.js";
import { canvas, context } from "./sheet.js";

/** @import { Frame, Patch } from "./sheet.js" */

/**
 * @typedef {{ path: string, fill: boolean, width: number }} Arrival
 * @typedef {{ marks: Arrival[], of: number }} Arrivals The marks in a frame, and how many their batch has.
 * @typedef {{ arrivals: Arrivals | null, patches: Patch[], scale: number }} Step
 */

const BATCH_MS = 3500;
const SLOWEST_MARK_MS = 380;
/** Quicker marks come a frame's worth at a time. Following each would take time from the engine. */
const WORTH_FOLLOWING_MS = 40;
const CURSOR_STAYS_MS = 5000;
/** Hanging the veil holds up the page, which a hand that is about to come down again would feel. */
const BETWEEN_STROKES_MS = 400;
const MOST_BYTES = 40e6;

const veil = element("veil", HTMLCanvasElement);
const cursor = element("cursor", HTMLElement);
/** The picture that the veil is on its way to. */
const ahead = document.createElement("canvas");
const ruler = document.createElementNS("http://www.w3.org/2000/svg", "path");
const still = matchMedia("(prefers-reduced-motion: reduce)");

/** Undefined when there is no veil. @type {Step[] | undefined} */
let steps;
let pressed = false;
let pressedAt = -Infinity;
let cursorTimer = 0;

// The person must never act on a picture that is out of date, or wait to see their own paint.
for (const type of ["pointerdown", "pointerup", "pointercancel", "keydown"]) {
  const listener = () => {
    if (pressed) pressedAt = performance.now();
    pressed = type === "pointerdown" || (pressed && type === "keydown");
    lift();
  };
  addEventListener(type, listener, { capture: true });
}

/**
 * To be called before the frame is put on the sheet.
 * @param {Frame} frame
 * @param {Patch[]} patches
 */
export function letArrive({ arrivals, window, scale }, patches) {
  const sameSize = window?.[2] === canvas.width && window[3] === canvas.height;
  const waiting = (steps ?? []).flatMap((step) => step.patches);
  const bytes = waiting.reduce((sum, patch) => sum + patch.image.data.length, 0);
  const painting = pressed || performance.now() - pressedAt < BETWEEN_STROKES_MS;
  if (painting || still.matches || document.hidden || !sameSize || bytes > MOST_BYTES) {
    lift();
    const last = arrivals?.marks.at(-1);
    if (last) pointAlong(last, 1);
  } else if (steps) {
    steps.push({ arrivals, patches, scale });
  } else if (arrivals) {
    for (const each of [veil, ahead]) {
      Object.assign(each, { width: canvas.width, height: canvas.height });
      context(each).drawImage(canvas, 0, 0);
    }
    veil.hidden = false;
    steps = [{ arrivals, patches, scale }];
    play(steps);
  }
}

function lift() {
  steps = undefined;
  veil.hidden = true;
  for (const each of [veil, ahead]) each.width = 0; // frees its memory
}

/** @param {Step[]} mine */
async function play(mine) {
  let due = performance.now();
  for (let step = mine.shift(); step; step = mine.shift()) {
    for (const { image, left, top } of step.patches) context(ahead).putImageData(image, left, top);
    const ms = Math.min(BATCH_MS / (step.arrivals?.of ?? 1), SLOWEST_MARK_MS);
    for (const mark of step.arrivals?.marks ?? []) {
      due += ms;
      for (let done = 0; done < 1; ) {
        if (performance.now() < due) await new Promise(requestAnimationFrame);
        if (steps !== mine) return;
        const from = done;
        done = Math.min(Math.max(1 - (due - performance.now()) / ms, 0), 1);
        if (ms >= WORTH_FOLLOWING_MS) reveal(mark, from, done, step.scale);
        else pointAlong(mark, done);
      }
    }
    for (const { image, left, top } of step.patches) context(veil).putImageData(image, left, top);
  }
  lift();
}

/**
 * @param {Arrival} mark
 * @param {number} from share of the mark
 * @param {number} to
 * @param {number} scale
 */
function reveal(mark, from, to, scale) {
  const length = pointAlong(mark, to);
  const region = new Path2D(mark.fill ? mark.path : "");
  const pen = context(veil);
  if (mark.fill) {
    // A wash soaks in all over.
    pen.globalAlpha = (to - from) / (1 - from);
  } else {
    const stride = Math.max(mark.width / 3, 2, length / 200);
    for (let along = from * length; along <= to * length; along += stride) {
      const { x, y } = ruler.getPointAtLength(along);
      region.moveTo(x, y);
      region.arc(x, y, 0.65 * mark.width + 3, 0, 7);
    }
  }
  pen.save();
  pen.scale(scale, scale);
  pen.clip(region);
  pen.resetTransform();
  pen.drawImage(ahead, 0, 0);
  pen.restore();
  pen.globalAlpha = 1;
}

/**
 * Put the cursor on a mark.
 * @param {Arrival} mark
 * @param {number} share
 * @returns {number} the mark's length
 */
function pointAlong(mark, share) {
  ruler.setAttribute("d", mark.path);
  const length = ruler.getTotalLength();
  const { x, y } = ruler.getPointAtLength(share * length);
  cursor.style.setProperty("--left", String(x));
  cursor.style.setProperty("--top", String(y));
  cursor.classList.add("here");
  clearTimeout(cursorTimer);
  cursorTimer = setTimeout(() => cursor.classList.remove("here"), CURSOR_STAYS_MS);
  return length;
}
