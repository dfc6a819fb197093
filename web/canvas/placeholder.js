// Take pictures of the sheet to store, and show one as a placeholder until the sheet has been drawn.

import { element } from "../dom.js";
import { canvas } from "./sheet.js";
import { showShape } from "./viewport.js";

export const THUMBNAIL_PX = 360;
export const PLACEHOLDER_PX = 1500;

const placeholder = element("likeness", HTMLCanvasElement);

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

/** How much of the sheet is to be drawn before the placeholder is hidden, in percent. */
let hideAtPercent = 0;

/** @param {ImageBitmapSource} picture @param {number} percent of the sheet to draw before hiding it */
export async function showPlaceholder(picture, percent) {
  hideAtPercent = percent;
  const bitmap = await createImageBitmap(picture);
  if (!hideAtPercent) return; // the sheet was drawn while the picture was decoded
  const { width, height } = bitmap;
  showShape(1000, Math.round((100 * height) / width) * 10);
  element("stage", HTMLElement).classList.add("painted");
  Object.assign(placeholder, { width, height, hidden: false });
  placeholder.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
}

/** Hide the placeholder if enough is drawn. @param {number} percent of the sheet drawn so far */
export function hidePlaceholderAt(percent) {
  if (!hideAtPercent || percent < hideAtPercent) return;
  [hideAtPercent, placeholder.hidden] = [0, true];
  placeholder.getContext("bitmaprenderer")?.transferFromImageBitmap(null);
}
