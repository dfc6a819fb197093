// Pictures of a sheet: to store, and to stand in for it until it has been drawn.

import { element } from "../dom.js";
import { canvas } from "./sheet.js";
import { showShape } from "./viewport.js";

export const THUMBNAIL_PX = 360;
export const LIKENESS_PX = 1500;

const likeness = element("likeness", HTMLCanvasElement);

/**
 * The sheet as a JPEG.
 * @param {number} widest in pixels
 */
export async function photograph(widest) {
  const resizeWidth = Math.min(widest, canvas.width);
  const bitmap = await createImageBitmap(canvas, { resizeWidth, resizeQuality: "medium" });
  const small = new OffscreenCanvas(bitmap.width, bitmap.height);
  small.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
  return (await small.convertToBlob({ type: "image/jpeg", quality: 0.8 })).arrayBuffer();
}

/** How much of the sheet is to be drawn before the likeness gives way, in percent. */
let until = 0;

/**
 * @param {ImageBitmapSource} picture
 * @param {number} percent
 */
export async function showLikeness(picture, percent) {
  until = percent;
  const bitmap = await createImageBitmap(picture);
  if (!until) return; // the sheet got there first
  const { width, height } = bitmap;
  showShape(1000, Math.round((100 * height) / width) * 10);
  element("stage", HTMLElement).classList.add("painted");
  Object.assign(likeness, { width, height, hidden: false });
  likeness.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
}

/** @param {number} percent of the sheet that has been drawn */
export function likenessGivesWay(percent) {
  if (!until || percent < until) return;
  [until, likeness.hidden] = [0, true];
  likeness.getContext("bitmaprenderer")?.transferFromImageBitmap(null);
}
