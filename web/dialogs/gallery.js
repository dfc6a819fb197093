// The gallery's dialog: paintings that were hung, and the sheets that this browser has kept.

import { element } from "../dom.js";
import { live } from "../lit-html/directives/live.js";
import { repeat } from "../lit-html/directives/repeat.js";
import { html, nothing, render } from "../lit-html/lit-html.js";

/** @import { Autosave } from "../storage/autosave.js" */
/** @import { Engine } from "../engine/client.js" */
/** @import { Files } from "../storage/files.js" */
/**
 * @typedef {{ id: string, title: string, marks: number, hung: number, mime_type: string, thumbnail: string }} Card
 * @typedef {{ cards: Card[], removed: string | null }} Hung
 * @typedef {Awaited<ReturnType<Autosave["others"]>>[number]} Recent
 */

/** @type {Intl.DateTimeFormatOptions} */
const WHEN = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };

/**
 * @param {Engine} engine
 * @param {Files} files
 * @param {Autosave} autosave
 * @param {() => string} title of the open sheet
 * @returns {() => void} fills the dialog
 */
export function connectGallery(engine, files, autosave, title) {
  const dialog = element("gallery", HTMLDialogElement);
  const hanging = element("hanging", HTMLFormElement);
  const status = element("gallery-status", HTMLElement);
  /** Sheets to be deleted when the dialog closes, so that until then it can be undone. @type {Set<string>} */
  const doomed = new Set();
  /** @type {Map<string, string>} */
  const urls = new Map();

  /** @param {Error} error */
  const fail = (error) => status.replaceChildren(error.message);

  /** @param {import("../engine/protocol.js").UseGallery["what"]} what @param {object} [given] */
  const ask = (what, given) => engine.ask({ action: "use_gallery", what, ...given });

  /** @type {typeof ask} */
  async function change(what, given) {
    status.replaceChildren();
    await ask(what, given).catch(fail);
    await show().catch(fail);
  }

  /** @param {Promise<unknown>} opening */
  const leave = (opening) => opening.then(() => dialog.close(), fail);

  /** @param {Card} card */
  const hung = ({ id: painting, title, marks, hung, mime_type, thumbnail }) => html`
    <li>
      <button type="button" aria-label="Open ${title}"
        @click=${() => leave(ask("read", { painting }).then(files.open))}>
        <img src="data:${mime_type};base64,${thumbnail}" alt="">
      </button>
      <input aria-label="Title" maxlength="200" .value=${live(title)}
        @change=${(/** @type {any} */ { target }) => change("rename", { painting, title: target.value })}>
      <p>${about(marks, hung * 1000)}
        <button type="button" aria-label="Remove ${title}" @click=${() => change("remove", { painting })}>Remove</button>
      </p>
    </li>`;

  /** @param {Recent} sheet */
  function recent({ id, title, marks, changed, thumbnail }) {
    if (thumbnail && !urls.has(id)) urls.set(id, URL.createObjectURL(new Blob([thumbnail])));
    const toggle = async () => {
      status.replaceChildren();
      if (doomed.delete(id)) autosave.release(id);
      else if (await autosave.claim(id)) doomed.add(id);
      else status.replaceChildren("That sheet is open in another tab.");
      show().catch(fail);
    };
    const verb = doomed.has(id) ? "Keep" : "Delete";
    return html`
      <li class=${doomed.has(id) ? "doomed" : nothing}>
        <button type="button" aria-label="Go back to ${title}" ?disabled=${doomed.has(id)} @click=${() => leave(files.resume(id))}>
          ${thumbnail ? html`<img src=${urls.get(id)} alt="">` : nothing}
        </button>
        <span>${title}</span>
        <p>${about(marks, changed)}<button type="button" aria-label="${verb} ${title}" @click=${toggle}>${verb}</button></p>
      </li>`;
  }

  async function show() {
    /** @type {[Hung, Recent[]]} */
    const [{ cards, removed }, sheets] = await Promise.all([ask("list"), autosave.others()]);
    const undo = html`<p><button type="button" @click=${() => change("restore")}>Put back “${removed}”</button></p>`;
    render(
      html`
        <ul class="thumbnails">${repeat(cards, (card) => card.id, hung)}</ul>
        ${removed === null ? nothing : undo}
        <h3>Earlier sheets</h3>
        <p>${sheets.length ? "Each is as you left it, with its history." : "A sheet comes here when another takes its place."}</p>
        <ul class="thumbnails">${repeat(sheets, (sheet) => sheet.id, recent)}</ul>`,
      element("walls", HTMLElement),
    );
  }

  // The second click of two would hang a second copy, or remove whatever had slid under the pointer.
  const ignoreSecondClick = (/** @type {MouseEvent} */ event) => {
    if (event.detail < 2 || !(/** @type {Element} */ (event.target).closest("button"))) return;
    event.preventDefault();
    event.stopPropagation();
  };
  dialog.addEventListener("click", ignoreSecondClick, { capture: true });
  hanging.addEventListener("submit", (event) => {
    event.preventDefault();
    change("hang", { title: new FormData(hanging).get("title") });
  });
  dialog.addEventListener("close", () => {
    for (const id of doomed) autosave.remove(id).catch(fail);
    for (const url of urls.values()) URL.revokeObjectURL(url);
    doomed.clear();
    urls.clear();
  });
  return () => {
    element("hanging-title", HTMLInputElement).value = title();
    status.replaceChildren();
    show().catch(fail);
  };
}

/** @param {number} marks @param {number} time */
function about(marks, time) {
  const when = new Date(time).toLocaleString([], WHEN);
  return html`<small>${marks.toLocaleString()} ${marks === 1 ? "mark" : "marks"} · ${when}</small>`;
}
