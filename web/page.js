// Put the page together: the engine, the sheet, the panels and the person's hands.

import { letArrive } from "./canvas/arrivals.js";
import { showOverlay } from "./canvas/overlay.js";
import { likenessGivesWay, showLikeness } from "./canvas/placeholder.js";
import { patchesOf, showFrame, showSheen } from "./canvas/sheet.js";
import { anyTrail, setTrailLook, trailsGiveWay } from "./canvas/trail.js";
import { look, showPaper, watchView } from "./canvas/viewport.js";
import { connectExport, showPrinted } from "./dialogs/exporting.js";
import { connectGallery } from "./dialogs/gallery.js";
import { connectDialogs } from "./dialogs/menu.js";
import { connectSharing, takeLink } from "./dialogs/sharing.js";
import { connectVersions } from "./dialogs/versions.js";
import { element } from "./dom.js";
import { Engine } from "./engine/client.js";
import { listenToKeys } from "./input/keys.js";
import { listenToPointer } from "./input/pointer.js";
import { showVisitors } from "./panels/agent.js";
import { showBanners, showBar, showDock } from "./panels/bar.js";
import { Panels } from "./panels/panels.js";
import { connectPictures } from "./panels/pictures.js";
import { Autosave, rememberForTab } from "./storage/autosave.js";
import { connectFiles } from "./storage/files.js";

/** @import { View } from "./panels/view.js" */

/** @returns {Engine} */
export function start() {
  const tools = element("tools", HTMLFormElement);
  const tool = () => String(new FormData(tools).get("tool"));
  const view = /** @type {View} */ ({});

  const autosave = new Autosave();
  /** Once the person has, they must see the sheet itself, however little of it has been drawn. */
  let acted = false;
  for (const type of ["pointerdown", "keydown"])
    addEventListener(
      type,
      () => {
        acted = true;
      },
      { capture: true, once: true },
    );

  const engine = new Engine({
    sheet(id) {
      if (autosave.turnTo(id)) notice("The sheet that was here is in the menu’s Gallery.");
    },
    entry: (entry) => autosave.record(entry),
    printed: showPrinted,
    glimpse: (image) => showLikeness(image, 1),
    drawn(percent) {
      Object.assign(element("drawn", HTMLProgressElement), { value: percent, hidden: percent === 100 });
      likenessGivesWay(percent);
    },
    gaveUp: () => rememberForTab(null), // so that a reload starts on a blank sheet
    async opening() {
      const link = takeLink();
      const stored = await autosave.toResume(async (jpeg) => link ?? showLikeness(new Blob([jpeg]), 100));
      /** @type {[string, object][]} */
      const requests = [
        ["look", look()],
        ["take_up", { tool: tool() }],
      ];
      if (stored) requests.unshift(["restore", { ...stored, discard: true }]);
      if (link) requests.push(["glimpse", { link }], ["open", { link, discard: true }]);
      return requests;
    },
    progress: showProgress,
    notice,
    sheen: showSheen,
    view: showChanges,
    frame(frame, pixels) {
      const patches = patchesOf(frame, pixels);
      if (frame.surface === "sheet") letArrive(frame, patches);
      showFrame(frame, patches);
      if (frame.surface !== "sheet") return;
      if (frame.done || acted) likenessGivesWay(100);
      trailsGiveWay(frame.heard);
      if (frame.done) autosave.drawn();
    },
  });
  const files = connectFiles(engine, autosave, notice);
  const versions = connectVersions(engine);
  const panels = new Panels(engine, files);
  const showPictures = connectPictures(engine);
  const pointer = listenToPointer(engine, tool, layOut);
  connectDialogs(files, notice, {
    gallery: connectGallery(engine, files, autosave, () => view.bar?.title ?? ""),
    versions: versions.open,
    share: connectSharing(engine, files),
  });
  connectExport(engine);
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
    if (changed.log) versions.refresh();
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
  const atRisk = () => (autosave.behind && view.bar?.unsaved) || anyTrail();
  const warn = (/** @type {Event} */ event) => atRisk() && event.preventDefault();
  addEventListener("beforeunload", warn);
  engine.stopped.then(() => removeEventListener("beforeunload", warn)); // nothing can be saved any more
  engine.ready
    .then(() => navigator.serviceWorker?.register("offline.js", { updateViaCache: "none" }))
    .catch(() => {}); // the studio runs without it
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
