// Files in and out: paintings through downloads and the picker, and anything dropped or pasted.

import { element, isField } from "../dom.js";

/** @import { Engine } from "../engine/client.js" */
/** @typedef {ReturnType<typeof connectFiles>} Files */

/** A download reads its blob some time after the click, and nothing says when it has. */
const BLOB_LIFE_MS = 60_000;
/** On the clipboard, this says that what was last copied is the marks that the engine remembers. */
const MARKS = "application/x-sable-marks";

/**
 * @param {Engine} engine
 * @param {import("./autosave.js").Autosave} autosave
 * @param {(text: string) => void} notice
 */
export function connectFiles(engine, autosave, notice) {
  async function save() {
    commitTyping();
    const file = await engine.act({ action: "do", what: "save" });
    if (!file) return;
    // Any type that the browser knows could have its own extension added to the name.
    download(file.name, URL.createObjectURL(new Blob([file.text], { type: "application/x-sable" })));
  }

  /**
   * Open another sheet. The person is asked about the present one only if it could not be stored.
   * @param {Omit<import("../engine/protocol.js").Open, "action">} given
   * @returns {Promise<boolean | undefined>} whether it is now open
   */
  async function replace(given) {
    notice("");
    commitTyping();
    // A link or a file can arrive while these are open, and they are about the sheet that is going.
    for (const id of ["versions", "share"]) element(id, HTMLDialogElement).close();
    await Promise.all([autosave.flush(), autosave.snapshot()]);
    const opened = await engine.act({ action: "open", ...given, discard: !autosave.failing });
    if (opened !== false) return opened;
    const answer = await askAboutUnsavedWork();
    if (answer === "discard") return engine.act({ action: "open", ...given, discard: true });
    return answer === "save" && save().then(() => replace(given)); // the agent may have painted since
  }

  /** @param {string | null} text null for a blank sheet */
  const open = (text) => replace({ text });

  /** @param {string} id of a sheet that was stored */
  async function resume(id) {
    const stored = await autosave.take(id);
    if (!stored) throw new Error("Another tab has deleted that sheet.");
    return replace(stored);
  }

  /** @param {File} file @param {boolean} as_reference */
  async function readPicture(file, as_reference) {
    const url = URL.createObjectURL(file);
    return engine.act({ action: "read_picture", url, as_reference }).finally(() => URL.revokeObjectURL(url));
  }

  /** @param {File} photo */
  async function putReference(photo) {
    if (await readPicture(photo, true))
      notice(`“${photo.name}” is now the reference. The Sheet panel can bring back the last one.`);
  }

  /** @param {File} picture */
  function refusePicture({ name }) {
    const why = "a picture editor or an upload drops the marks from a PNG";
    notice(`“${name}” has no painting inside: ${why}. To paint from it, use Sheet > Choose a photo.`);
  }

  /**
   * Open a painting, or a PNG with one inside.
   * @param {File} file
   * @param {(picture: File) => unknown} otherwise is given any other file
   */
  async function openFile(file, otherwise) {
    if (/\.(sable|json)$/i.test(file.name))
      return file.text().then(open, (error) => notice(`Could not read “${file.name}”: ${error.message}`));
    const inside = file.type === "image/png" ? await readPicture(file, false) : null;
    if (inside !== undefined) return inside ? open(inside) : otherwise(file);
  }

  /** @param {Event} event @param {File | undefined} file */
  function receive(event, file) {
    if (!file) return;
    event.preventDefault(); // or the browser would leave the painting to show the file
    openFile(file, putReference);
  }

  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => receive(event, event.dataTransfer?.files[0]));
  addEventListener("paste", (event) => {
    // Office programs copy a picture of the text along with it.
    const wantsText = isField(event.target) && event.clipboardData?.getData("text/plain");
    if (wantsText) return;
    receive(event, event.clipboardData?.files[0]);
    if (event.clipboardData?.types.includes(MARKS)) engine.act({ action: "select", what: "paste" });
  });
  addEventListener("copy", (event) => {
    if (isField(event.target) || !getSelection()?.isCollapsed) return;
    if (!document.querySelector("#outline path[d^='M']")) return;
    event.preventDefault();
    event.clipboardData?.setData(MARKS, "marks");
    engine.act({ action: "select", what: "copy" });
  });
  return {
    open,
    blank: () => open(null),
    save,
    resume,
    openLink: (/** @type {string} */ link) => replace({ link }),
    choose: picker("file", (file) => openFile(file, refusePicture)),
    choosePhoto: picker("photo", putReference),
  };
}

/** A half-typed field commits on losing focus, and belongs with the sheet that is saved or put aside. */
function commitTyping() {
  const typing = document.activeElement;
  if (!(typing instanceof HTMLTextAreaElement)) return;
  typing.blur();
  typing.focus();
}

/**
 * @param {string} id of a file input
 * @param {(file: File) => void} take
 * @returns {() => void} opens it
 */
function picker(id, take) {
  const input = element(id, HTMLInputElement);
  input.addEventListener("change", () => {
    if (input.files?.[0]) take(input.files[0]);
    input.value = ""; // or choosing the same file again would be no change
  });
  return () => input.click();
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

/** @param {string} name @param {string} url */
export function download(name, url) {
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), BLOB_LIFE_MS);
}
