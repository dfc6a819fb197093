// Put the page together: the engine, the sheet, the panels and the person's hands.

import { letArrive } from "./canvas/arrivals.js";
import { showOverlay } from "./canvas/overlay.js";
import { hidePlaceholderAt, showPlaceholder } from "./canvas/placeholder.js";
import { patchesOf, showFrame, showSheen } from "./canvas/sheet.js";
import { anyTrail, setTrailLook, trimTrails } from "./canvas/trail.js";
import { look, showPaper, watchView } from "./canvas/viewport.js";
import { connectCopying } from "./dialogs/connect.js";
import { connectExport, showExportProgress } from "./dialogs/exporting.js";
import { connectGallery } from "./dialogs/gallery.js";
import { connectDialogs } from "./dialogs/menu.js";
import { connectSharing, dropLink, linkInAddress } from "./dialogs/sharing.js";
import { connectVersions } from "./dialogs/versions.js";
import { element, say } from "./dom.js";
import { Engine } from "./engine/client.js";
import { ignoreSecondClicks } from "./input/double_clicks.js";
import { listenToKeys } from "./input/keys.js";
import { listenToPointer } from "./input/pointer.js";
import { showAgent } from "./panels/agent.js";
import { showBanners, showBar, showDock } from "./panels/bar.js";
import { Panels } from "./panels/panels.js";
import { connectPictures } from "./panels/pictures.js";
import { Autosave } from "./storage/autosave.js";
import { connectFiles } from "./storage/files.js";
import { halfTyped, place, rememberPlace, tabState } from "./storage/tab.js";

/** @import { Message, Request, TakeUp } from "./engine/protocol.js" */
/** @import { View } from "./panels/view.js" */

/**
 * @typedef {object} Studio
 * @property {Engine} engine
 * @property {() => Promise<void>} stored resolves once every change so far is stored, or has failed to be
 * @property {() => Promise<void>} resumeLatest opens the latest sheet, if this tab has had none and it is free
 */

/** @returns {Studio} */
export function start() {
  const tools = element("tools", HTMLFormElement);
  const tool = () => /** @type {TakeUp["tool"]} */ (new FormData(tools).get("tool"));
  const view = /** @type {View} */ ({});

  const autosave = new Autosave();
  /** Once the person has acted, they must see the sheet itself, however little of it has been drawn. */
  let acted = false;

  const kept = tabState.get()?.tool; // unless another was chosen before this script arrived
  if (kept && tool() === "stroke")
    /** @type {RadioNodeList} */ (tools.elements.namedItem("tool")).value = kept;

  const engine = new Engine({
    message: hear,
    notice,
    gaveUp: () => rememberPlace({ sheet: null }), // so that a reload starts on a blank sheet
    async opening() {
      const [link, state, typed] = [linkInAddress(), tabState.get(), halfTyped.get()];
      const stored = await autosave.toResume(async (jpeg) => link ?? showPlaceholder(new Blob([jpeg]), 100));
      /** @type {Request[]} */
      const requests = stored ? [{ action: "open", ...stored, discard: true }] : [];
      if (state) requests.push({ action: "resume", state });
      if (typed && (typed.sheet ?? null) === (stored?.stored_as ?? null)) requests.push(typed.request);
      requests.push({ action: "look", ...look() });
      if (link) requests.push({ action: "glimpse", link }, { action: "open", link, discard: true });
      return requests;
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
  connectExport(engine, notice);
  connectCopying();
  ignoreSecondClicks(pointer);
  listenToKeys(engine, pointer);
  watchView(() => engine.act({ action: "look", ...look() }), pointer.active);

  /** @param {Message} message @param {ArrayBuffer[]} pixels */
  function hear(message, pixels) {
    switch (message.type) {
      case "loading":
        // Until Python starts, a reload must find the link. After that, it must not open it again.
        if (message.fraction === 1) dropLink();
        element("progress", HTMLProgressElement).value = message.fraction;
        return element("loading-stage", HTMLElement).replaceChildren(message.stage);
      case "view":
        return showChanges(message.view);
      case "sheet":
        return autosave.turnTo(message.id) && notice("The sheet that was here is in the menu’s Gallery.");
      case "keep":
        if (message.entry) autosave.record(message.entry);
        return tabState.set(message.tab);
      case "image":
        if (message.of === "sheen") return showSheen(message.width, pixels[0]);
        return showPlaceholder(new ImageData(new Uint8ClampedArray(pixels[0]), message.width), 1);
      case "progress": {
        const { of, percent } = message;
        if (of === "export") return showExportProgress(percent / 100);
        Object.assign(element("drawn", HTMLProgressElement), { value: percent, hidden: percent === 100 });
        return hidePlaceholderAt(percent);
      }
      case "frame": {
        const patches = patchesOf(message, pixels);
        if (message.surface === "sheet") letArrive(message, patches);
        showFrame(message, patches);
        if (message.surface !== "sheet") return;
        if (message.done || acted) hidePlaceholderAt(100);
        trimTrails(message.heard);
        autosave.drawn(message.done);
      }
    }
  }

  /** @param {Partial<View>} changed the first has every section */
  function showChanges(changed) {
    Object.assign(view, changed);
    element("loading", HTMLElement).hidden = true;
    if (changed.paper) setTrailLook(view.paper.trail);
    if (changed.paper || changed.banners || changed.hand || changed.pictures) layOut();
    if (changed.overlay) showOverlay(view.overlay);
    if (changed.bar) showBar(view.bar, engine);
    if (changed.dock) showDock(view.dock, engine);
    if (changed.log || changed.versions) versions.refresh(view.versions);
    if (changed.agent) showAgent(view.agent);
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
    engine.act({ action: "take_up", tool: tool() });
    if (tool() !== "pan") panels.turnTo("paint");
  };
  tools.addEventListener("change", takeUpTool);
  takeUpTool(); // it may have been chosen before this script arrived

  // A notice stays until the person does something else, however slowly they read.
  const noteAction = () => {
    acted = true;
    notice("");
  };
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, noteAction, { capture: true });
  const atRisk = () => (autosave.behind && view.bar?.unsaved) || anyTrail() || halfTyped.get();
  const warn = (/** @type {Event} */ event) => atRisk() && event.preventDefault();
  addEventListener("beforeunload", warn);
  engine.stopped.then(() => removeEventListener("beforeunload", warn)); // nothing can be saved any more
  engine.ready
    .then(() => navigator.serviceWorker?.register("offline.js", { updateViaCache: "none" }))
    .catch(() => {}); // the studio runs without it

  async function resumeLatest() {
    await engine.ready.catch(() => {}); // the call will say why
    const latest = place.sheet === undefined && (await autosave.latest().catch(() => undefined));
    if (latest && place.sheet === undefined) await engine.act({ action: "open", ...latest, discard: true });
  }
  return { engine, stored: () => autosave.flush(), resumeLatest };
}

/** @param {string} text */
function notice(text) {
  say("notice", text);
}
