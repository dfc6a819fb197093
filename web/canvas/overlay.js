// What is drawn over the paint: a duet's guides, and the selection with its handles.

import { element } from "../dom.js";
import { render, svg } from "../lit-html/lit-html.js";

/**
 * @typedef {object} Overlay All in sheet units.
 * @property {string} outline SVG path data round the selected marks
 * @property {string} pointed the same round the marks that other painters have selected
 * @property {string} lines the same for their frame, the arms of a curve, and a box being dragged
 * @property {{ kind: string, name: string, x: number, y: number }[]} handles
 * @property {{ path: string, number: number, x: number, y: number, holder: string | null }[]} guides
 */

/** @param {Overlay} overlay */
export function showOverlay({ outline, pointed, lines, handles, guides }) {
  render(
    svg`
      ${guides.map(
        ({ path, number, x, y, holder }) => svg`
          <g class="guide ${holder ?? "free"}"><path d=${path}/><text x=${x} y=${y}>${number}</text></g>`,
      )}
      <g id="pointed"><path d=${pointed}/><path d=${pointed}/></g>
      <g id="outline"><path d=${outline}/><path d=${outline}/></g>
      <path class="lines" d=${lines}/>
      ${handles.map(
        ({ kind, name, x, y }) => svg`
          <g transform="translate(${x} ${y})">
            <g class="handle ${kind}" data-handle=${name}><circle class="reach" r="11"/><circle r="4.5"/></g>
          </g>`,
      )}`,
    element("marks", SVGGElement),
  );
}
