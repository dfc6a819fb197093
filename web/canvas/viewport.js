// Where the sheet lies on the screen: its shape, zoom and pan, and where a pointer is on it.

import { element } from "../dom.js";

/** @import { Paper } from "../panels/view.js" */
/** @typedef {{ clientX: number, clientY: number }} ClientPoint */

/** Each new scale or view is drawn afresh, so a window's edge or a pinch must come to rest first. */
const SETTLE_MS = 150;
const RATIO_POLL_MS = 500;
const MOST_ZOOM = 8;
const ZOOM_STEP = Math.SQRT2;
const WHEEL_PX_PER_DOUBLING = 120;
const LINE_PX = 16;

const stage = element("stage", HTMLElement);
const frame = element("frame", HTMLElement);
const paper = element("paper", HTMLElement);
const overlay = element("overlay", SVGSVGElement);
const buttons = element("zoom", HTMLElement);

let zoom = 1;
/** The point of the paper that is in the middle of the frame, as shares of its sides. */
let middle = { x: 0.5, y: 0.5 };
let viewChanged = () => {};

/** @param {Paper} view */
export function showPaper({ width, height, bare, mirror, values, picking, handed, reference }) {
  const flipped = stage.classList.contains("mirror") !== mirror;
  for (const [name, on] of Object.entries({ painted: !bare, mirror, values, picking, handed }))
    stage.classList.toggle(name, on);
  stage.dataset.reference = reference;
  showShape(width, height);
  if (flipped) applyView();
}

/** Give the paper a size, in sheet units. @param {number} width @param {number} height */
export function showShape(width, height) {
  document.body.style.setProperty("--across", String(width));
  document.body.style.setProperty("--down", String(height));
  if (overlay.viewBox.baseVal.height === height) return;
  overlay.setAttribute("viewBox", `0 0 ${width} ${height}`);
  applyView();
}

/**
 * A function that gives where an event happened, and the size of a screen pixel, in sheet units. It is fixed
 * as the sheet lies now, so a gesture does not jump if the agent changes the sheet's shape under it.
 * @returns {(point: ClientPoint) => { x: number, y: number, pixel: number }}
 */
export function locator() {
  const { left, right, top, width } = paper.getBoundingClientRect();
  const pixel = overlay.viewBox.baseVal.width / width;
  const mirror = stage.classList.contains("mirror");
  return ({ clientX, clientY }) => ({
    x: (mirror ? right - clientX : clientX - left) * pixel,
    y: (clientY - top) * pixel,
    pixel,
  });
}

/** What the engine needs to know to draw the sheet sharp. */
export function look() {
  const { left, top, right, bottom } = stage.getBoundingClientRect();
  const locate = locator();
  const [a, b] = [locate({ clientX: left, clientY: top }), locate({ clientX: right, clientY: bottom })];
  const seen = [Math.min(a.x, b.x), a.y, Math.max(a.x, b.x), b.y].map((side) => side || 0);
  return { width_px: frame.getBoundingClientRect().width * devicePixelRatio, seen, zoom };
}

/** Move the sheet by so many screen pixels. @param {number} dx @param {number} dy */
export function panBy(dx, dy) {
  const { width, height } = frame.getBoundingClientRect();
  middle = { x: middle.x - dx / (width * zoom), y: middle.y - dy / (height * zoom) };
  applyView();
}

/**
 * @param {number} factor
 * @param {ClientPoint} [about] stays where it is; the middle of the frame if omitted
 */
export function zoomBy(factor, about) {
  const { left, top, width, height } = frame.getBoundingClientRect();
  const next = Math.min(Math.max(zoom * factor, 1), MOST_ZOOM);
  const shift = 1 / zoom - 1 / next;
  if (about) {
    middle.x += ((about.clientX - left) / width - 0.5) * shift;
    middle.y += ((about.clientY - top) / height - 0.5) * shift;
  }
  zoom = next;
  applyView();
}

function applyView() {
  // A little past the paper's edge can be seen, but a sheet that is not zoomed is centred.
  const slack = Math.min(0.5 - 0.5 / zoom + (0.15 * Math.min(zoom - 1, 1)) / zoom, 0.5);
  const clamp = (/** @type {number} */ share) => Math.min(Math.max(share, 0.5 - slack), 0.5 + slack);
  middle = { x: clamp(middle.x), y: clamp(middle.y) };
  const unitsPerPx = overlay.viewBox.baseVal.width / (frame.clientWidth * zoom || 1);
  const properties = { zoom, x: middle.x, y: middle.y, px: unitsPerPx };
  for (const [name, value] of Object.entries(properties)) paper.style.setProperty(`--${name}`, String(value));
  stage.classList.toggle("zoomed", zoom > 1);
  buttons.children[1].textContent = zoom > 1.005 ? `${Math.round(zoom * 100)}%` : "Fit";
  viewChanged();
}

/**
 * @param {() => void} onChange called once `look` may have changed and has settled
 * @param {() => boolean} busy whether a gesture is under way, which the sheet must not move under
 */
export function watchView(onChange, busy) {
  let timer = 0;
  viewChanged = () => {
    clearTimeout(timer);
    timer = setTimeout(onChange, SETTLE_MS);
  };
  const resized = new ResizeObserver(applyView);
  for (const each of [frame, stage]) resized.observe(each);
  // Polled, because Chromium can change the ratio with no resize and no media query event.
  let ratio = devicePixelRatio;
  setInterval(() => {
    if (ratio !== devicePixelRatio) viewChanged();
    ratio = devicePixelRatio;
  }, RATIO_POLL_MS);

  buttons.addEventListener("click", ({ target }) => {
    const how = /** @type {Element} */ (target).closest("button")?.value;
    if (how) zoomBy(how === "in" ? ZOOM_STEP : how === "out" ? 1 / ZOOM_STEP : 0);
  });
  const onWheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    if (busy()) return;
    const px = event.deltaMode ? LINE_PX : 1;
    // A pinch on a trackpad comes as a wheel with Ctrl held.
    const delta = Math.min(Math.max(event.deltaY * px, -50), 50);
    if (event.ctrlKey || event.metaKey) zoomBy(2 ** (-delta / WHEEL_PX_PER_DOUBLING), event);
    else panBy(-event.deltaX * px, -event.deltaY * px);
  };
  stage.addEventListener("wheel", onWheel, { passive: false });
}
