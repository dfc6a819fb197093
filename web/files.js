// Save and open paintings, through the browser's downloads and its file picker.

import { element } from "./dom.js";

/** @import { Engine } from "./engine.js" */
/** @typedef {ReturnType<typeof connectFiles>} Files */

/** A download reads its blob some time after the click, and nothing says when it has. */
const BLOB_LIFE_MS = 60_000;

/**
 * @param {Engine} engine
 * @param {(text: string) => void} notice
 */
export function connectFiles(engine, notice) {
  const picker = element("file", HTMLInputElement);

  async function save() {
    // A half-typed field commits on losing focus, and belongs in the file.
    const typing = document.activeElement;
    if (typing instanceof HTMLTextAreaElement) {
      typing.blur();
      typing.focus();
    }
    const file = await engine.act("save");
    // Any type that the browser knows could have its own extension added to the name.
    if (file)
      download(file.name, URL.createObjectURL(new Blob([file.text], { type: "application/x-sable" })));
  }

  async function savePng() {
    const file = await engine.act("export");
    if (file) download(file.name, file.url);
  }

  /** @param {string} text */
  async function open(text) {
    if ((await engine.act("open", { text, discard: false })) !== false) return;
    const answer = await askAboutUnsavedWork();
    if (answer === "discard") await engine.act("open", { text, discard: true });
    if (answer === "save") await save().then(() => open(text)); // asks again if the agent has painted since
  }

  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    file?.text().then(open, (error) => notice(`Could not read ${file.name}: ${error.message}`));
    picker.value = ""; // or choosing the same file again would be no change
  });
  return { save, savePng, choose: () => picker.click() };
}

/** @returns {Promise<string>} "save", "discard", or "" to stay */
function askAboutUnsavedWork() {
  const dialog = element("unsaved", HTMLDialogElement);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
  });
}

/**
 * @param {string} name
 * @param {string} url
 */
function download(name, url) {
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), BLOB_LIFE_MS);
}
