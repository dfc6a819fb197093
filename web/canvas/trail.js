// A plain line under the pointer, standing in for paint that the engine has not shown yet.

import { element } from "../dom.js";

/** @typedef {{ colour: string, width: number }} Look */

const group = element("trails", SVGGElement);
/** @type {Set<Trail>} */
const trails = new Set();

export class Trail {
  #line = document.createElementNS("http://www.w3.org/2000/svg", "polyline");
  /** Each point has the id of the request that carried it. @type {{ at: string, request: number }[]} */
  #points = [];
  #endedBy = Infinity;

  /** @param {boolean} wash a wash shows the line drawn round it, not the width of the brush */
  constructor(wash) {
    this.#line.classList.toggle("lasso", wash);
    group.append(this.#line);
    trails.add(this);
  }

  /** @param {number[][]} samples @param {number} request the id of the request that carries them */
  extend(samples, request) {
    this.#points.push(...samples.map(([x, y]) => ({ at: `${x},${y}`, request })));
    this.#draw();
  }

  /** @param {number} request the id of the request that ended the stroke */
  end(request) {
    this.#endedBy = request;
  }

  remove() {
    this.#line.remove();
    trails.delete(this);
  }

  /** @param {number} heard the last request whose paint is on the canvas */
  trim(heard) {
    if (heard >= this.#endedBy) return this.remove();
    if (this.#line.classList.contains("lasso")) return;
    // The last painted point stays, for the next to join on to.
    const painted = this.#points.findLastIndex(({ request }) => request <= heard);
    this.#points.splice(0, Math.max(painted, 0));
    this.#draw(painted >= 0 && this.#points.length === 1);
  }

  #draw(caughtUp = false) {
    const points = caughtUp ? [] : this.#points.map(({ at }) => at);
    // The first is doubled because a line of one point draws nothing, and a tap should show.
    this.#line.setAttribute("points", [...points.slice(0, 1), ...points].join(" "));
  }
}

/** @param {number} heard */
export function trimTrails(heard) {
  for (const trail of trails) trail.trim(heard);
}

/** Whether the person has made a stroke that is not yet paint. */
export function anyTrail() {
  return trails.size > 0;
}

/** @param {Look} look */
export function setTrailLook({ colour, width }) {
  const { style } = element("overlay", SVGSVGElement);
  style.setProperty("--colour", colour);
  style.setProperty("--brush", `${width}px`);
}
