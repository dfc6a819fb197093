// Save the painting as a PNG, at the size that a button's data-scale gives.

import { element } from "../dom.js";
import { download } from "../storage/files.js";

const dialog = element("printing", HTMLDialogElement);
const bar = element("printed", HTMLProgressElement);

/** @param {import("../engine/client.js").Engine} engine @param {(text: string) => void} notice */
export function connectExport(engine, notice) {
  /** The export that is being painted. @type {import("../engine/protocol.js").Export | undefined} */
  let running;

  /** While one runs, a stray click outside the dialog must not call it off. @param {typeof running} request */
  function setRunning(request) {
    running = request;
    bar.hidden = !request;
    bar.removeAttribute("value");
    dialog.setAttribute("closedby", request ? "closerequest" : "any");
  }

  addEventListener("click", async ({ target }) => {
    const scale = Number(/** @type {Element} */ (target).closest("button")?.dataset.scale);
    if (!scale || scale === running?.scale) return;
    element("menu", HTMLElement).togglePopover(false);
    if (!dialog.open) dialog.showModal();
    const request = /** @type {const} */ ({ action: "export", scale });
    setRunning(request);
    const file = await engine.act(request);
    if (running !== request) return URL.revokeObjectURL(file?.url ?? ""); // called off, or another size was chosen
    setRunning(undefined);
    dialog.close();
    if (file) download(file.name, file.url);
  });
  dialog.addEventListener("close", () => {
    if (!running || dialog.open) return;
    setRunning(undefined);
    engine.act({ action: "export" });
    notice("Cancelled. No PNG was saved.");
  });
}

/** @param {number} fraction */
export function showExportProgress(fraction) {
  bar.value = fraction;
}
