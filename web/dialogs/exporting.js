// Save the painting as a PNG, at the size that a button's data-scale gives.

import { element } from "../dom.js";
import { download } from "../storage/files.js";

const dialog = element("printing", HTMLDialogElement);
const bar = element("printed", HTMLProgressElement);

/** @param {import("../engine/client.js").Engine} engine */
export function connectExport(engine) {
  addEventListener("click", async ({ target }) => {
    const scale = /** @type {Element} */ (target).closest("button")?.dataset.scale;
    if (!scale) return;
    element("menu", HTMLElement).togglePopover(false);
    if (!dialog.open) dialog.showModal();
    bar.removeAttribute("value");
    bar.hidden = false;
    const file = await engine.act({ action: "export", scale: Number(scale) });
    if (file === null) return; // called off, or another size was chosen
    dialog.close();
    if (file) download(file.name, file.url);
  });
  dialog.addEventListener("close", () => {
    bar.hidden = true;
    engine.act({ action: "export" });
  });
}

/** @param {number} fraction */
export function showExportProgress(fraction) {
  bar.value = fraction;
}
