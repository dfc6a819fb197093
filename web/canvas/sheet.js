// The engine's pixels on the screen: the sheet, the sharper part of it when zoomed in, and the sheen.

import { element } from "../dom.js";

/** @import { Frame } from "../engine/protocol.js" */
/** @typedef {{ image: ImageData, left: number, top: number }} Patch */

export const canvas = element("sheet", HTMLCanvasElement);
const lens = element("lens", HTMLCanvasElement);
const sheens = /** @type {HTMLCanvasElement[]} */ ([...element("sheen", HTMLElement).children]);

/** @param {Frame} frame @param {ArrayBuffer[]} pixels @returns {Patch[]} */
export function patchesOf(frame, pixels) {
  return pixels.map((buffer, i) => {
    const [left, top, width] = frame.patches[i];
    return { image: new ImageData(new Uint8ClampedArray(buffer), width), left, top };
  });
}

/** @param {Frame} frame @param {Patch[]} patches */
export function showFrame({ surface, window, scale, done }, patches) {
  const target = surface === "lens" ? lens : canvas;
  target.hidden = !window;
  if (!window) return;
  const [left, top, right, bottom] = window;
  const [width, height] = [right - left, bottom - top];
  // Resizing clears a canvas, but a frame of a new size always covers all of it.
  if (target.width !== width || target.height !== height) Object.assign(target, { width, height });
  for (const patch of patches) context(target).putImageData(patch.image, patch.left, patch.top);
  const place = { left, top, width, height };
  if (target === canvas) canvas.ariaBusy = String(!done);
  else
    for (const [name, px] of Object.entries(place)) lens.style.setProperty(`--${name}`, String(px / scale));
}

/**
 * Cross-fade from the last picture of the sheen to this one, so that paint is seen to wet in and to dry.
 * @param {number} width 0 when the sheet is dry
 * @param {ArrayBuffer} [pixels]
 */
export function showSheen(width, pixels) {
  const [now, last] = sheens.reverse();
  last.classList.remove("now");
  if (!pixels) return;
  const image = new ImageData(new Uint8ClampedArray(pixels), width);
  Object.assign(now, { width, height: image.height });
  context(now).putImageData(image, 0, 0);
  now.classList.add("now");
}

/** @param {HTMLCanvasElement} target */
export function context(target) {
  return /** @type {CanvasRenderingContext2D} */ (target.getContext("2d"));
}
