// Put the page together: the engine, the sheet, the panels and the person's hands.

import { element } from "./dom.js";
import { Engine } from "./engine.js";
import { connectFiles } from "./files.js";
import { listenToKeys } from "./keys.js";
import { showHand, showVisitors } from "./panels/agent.js";
import { Panels } from "./panels/panels.js";
import { listenToPointer } from "./pointer.js";
import { connectReference } from "./reference.js";
import * as sheet from "./sheet.js";
import { anyTrail, setTrailLook, trailsGiveWay } from "./trail.js";

/** @returns {Engine} */
export function start() {
  const tools = element("tools", HTMLFormElement);
  const tool = () => String(new FormData(tools).get("tool"));
  let unsaved = false;

  const engine = new Engine(
    {
      progress: showProgress,
      notice,
      visitors: showVisitors,
      frame(frame, pixels) {
        sheet.showFrame(frame, pixels);
        trailsGiveWay(frame.heard);
      },
      view(view) {
        unsaved = view.unsaved;
        document.title = `${view.title} · Sable`;
        element("loading", HTMLElement).hidden = true;
        sheet.showView(view);
        setTrailLook(view.trail);
        panels.show(view);
        showHand(view.hand, engine);
        reference.show(view.reference);
      },
    },
    sheet.widthPx(),
  );
  const reference = connectReference(engine);
  const files = connectFiles(engine, notice, reference.put);
  const panels = new Panels(engine, files);
  listenToKeys(engine, files, listenToPointer(element("stage", HTMLElement), engine, tool));
  sheet.watchWidth(() => engine.act("resize", { width_px: sheet.widthPx() }));

  const takeUpTool = () => engine.act("take_up", { tool: tool() });
  tools.addEventListener("change", takeUpTool);
  takeUpTool(); // it may have been chosen before this script arrived

  // A notice stays until the person does something else, however slowly they read.
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => notice(""), { capture: true });
  const warn = (/** @type {Event} */ event) => (unsaved || anyTrail()) && event.preventDefault();
  addEventListener("beforeunload", warn);
  engine.stopped.then(() => removeEventListener("beforeunload", warn)); // nothing can be saved any more
  return engine;
}

/** @param {string} text */
function notice(text) {
  element("notice", HTMLElement).textContent = text;
}

/**
 * @param {number} fraction
 * @param {string} stage
 */
function showProgress(fraction, stage) {
  element("progress", HTMLProgressElement).value = fraction;
  element("loading-stage", HTMLElement).textContent = stage;
}
