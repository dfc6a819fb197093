// The sheet on the screen: the engine's pixels, the selection's outline, and where a pointer is on it.

import { element } from "./dom.js";

/** @import { Frame } from "./engine.js" */
/** @import { View } from "./panels/panels.js" */

/** Each new scale redraws the whole painting, so a window's edge must come to rest first. */
const SETTLE_MS = 200;
const RATIO_POLL_MS = 500;

export const canvas = element("sheet", HTMLCanvasElement);
const overlay = element("overlay", SVGSVGElement);
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/**
 * @param {Frame} frame
 * @param {ArrayBuffer[]} pixels
 */
export function showFrame({ width, height, patches, done }, pixels) {
  // Resizing clears a canvas, but a frame of a new size always covers all of it.
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  patches.forEach((patch, i) => {
    context.putImageData(new ImageData(new Uint8ClampedArray(pixels[i]), patch.width), patch.left, patch.top);
  });
  canvas.ariaBusy = String(!done);
}

/** @param {View} view */
export function showView({ width, height, outline }) {
  document.body.style.setProperty("--shape", String(width / height));
  overlay.setAttribute("viewBox", `0 0 ${width} ${height}`);
  for (const path of element("outline", SVGGElement).children) path.setAttribute("d", outline);
}

/**
 * A way to find where an event happened, and the size of a screen pixel, in sheet units. It is fixed
 * as the sheet lies now, so a gesture does not jump if the agent changes the sheet's shape under it.
 * @returns {(event: PointerEvent) => { x: number, y: number, pixel: number }}
 */
export function locator() {
  const { left, top, width } = canvas.getBoundingClientRect();
  const pixel = overlay.viewBox.baseVal.width / width;
  return ({ clientX, clientY }) => ({ x: (clientX - left) * pixel, y: (clientY - top) * pixel, pixel });
}

/** The sheet's width in the screen's own pixels. */
export function widthPx() {
  return canvas.getBoundingClientRect().width * devicePixelRatio;
}

/** @param {() => void} onChange called once `widthPx` may have changed and has settled */
export function watchWidth(onChange) {
  let timer = 0;
  const settle = () => {
    clearTimeout(timer);
    timer = setTimeout(onChange, SETTLE_MS);
  };
  new ResizeObserver(settle).observe(canvas);
  // Polled, because Chromium can change the ratio with no resize and no media query event.
  let ratio = devicePixelRatio;
  setInterval(() => {
    if (ratio !== devicePixelRatio) settle();
    ratio = devicePixelRatio;
  }, RATIO_POLL_MS);
}
