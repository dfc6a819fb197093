// Put the page together: the engine, the sheet, the panels and the person's hands.

import { letArrive } from "./arrivals.js";
import { connectDialogs } from "./dialogs.js";
import { element } from "./dom.js";
import { Engine } from "./engine.js";
import { connectFiles } from "./files.js";
import { listenToKeys } from "./keys.js";
import { showOverlay } from "./overlay.js";
import { showVisitors } from "./panels/agent.js";
import { showBanners, showBar, showDock } from "./panels/bar.js";
import { Panels } from "./panels/panels.js";
import { connectPictures } from "./pictures.js";
import { listenToPointer } from "./pointer.js";
import { patchesOf, showFrame, showSheen } from "./sheet.js";
import { anyTrail, setTrailLook, trailsGiveWay } from "./trail.js";
import { look, showPaper, watchView } from "./viewport.js";

/** @import { View } from "./panels/view.js" */

/** @returns {Engine} */
export function start() {
  const tools = element("tools", HTMLFormElement);
  const tool = () => String(new FormData(tools).get("tool"));
  const view = /** @type {View} */ ({});

  const engine = new Engine({
    progress: showProgress,
    notice,
    sheen: showSheen,
    view: showChanges,
    frame(frame, pixels) {
      const patches = patchesOf(frame, pixels);
      if (frame.surface === "sheet") letArrive(frame, patches);
      showFrame(frame, patches);
      if (frame.surface === "sheet") trailsGiveWay(frame.heard);
    },
  });
  engine.act("look", look());
  const files = connectFiles(engine, notice);
  const panels = new Panels(engine, files);
  const showPictures = connectPictures(engine);
  const pointer = listenToPointer(engine, tool, layOut);
  connectDialogs(files, notice);
  listenToKeys(engine, pointer);
  watchView(() => engine.act("look", look()), pointer.active);

  /** @param {Partial<View>} changed the first has every section */
  function showChanges(changed) {
    Object.assign(view, changed);
    element("loading", HTMLElement).hidden = true;
    if (changed.paper) setTrailLook(view.paper.trail);
    if (changed.paper || changed.banners || changed.hand || changed.pictures) layOut();
    if (changed.overlay) showOverlay(view.overlay);
    if (changed.bar) showBar(view.bar, engine);
    if (changed.dock) showDock(view.dock, engine);
    if (changed.visitors) showVisitors(view.visitors);
    if (changed.paint || changed.sheet || changed.duet || changed.log) panels.show(view);
  }

  /** These can move or resize the sheet, so they wait for the pointer to leave it. */
  function layOut() {
    if (pointer.active() || !view.paper) return;
    showPaper(view.paper);
    showBanners(view, engine);
    showPictures(view.pictures);
  }

  const takeUpTool = () => {
    engine.act("take_up", { tool: tool() });
    if (tool() !== "pan") panels.turnTo("paint");
  };
  tools.addEventListener("change", takeUpTool);
  takeUpTool(); // it may have been chosen before this script arrived

  // A notice stays until the person does something else, however slowly they read.
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => notice(""), { capture: true });
  const warn = (/** @type {Event} */ event) => (view.bar?.unsaved || anyTrail()) && event.preventDefault();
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
