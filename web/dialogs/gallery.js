// The gallery's dialog: paintings that were hung, and the sheets that this browser has kept.

import { element, say } from "../dom.js";
import { live } from "../lit-html/directives/live.js";
import { repeat } from "../lit-html/directives/repeat.js";
import { html, nothing, render } from "../lit-html/lit-html.js";
import { place, rememberPlace } from "../storage/tab.js";
import { removedList } from "./removed.js";

/** @import { Autosave } from "../storage/autosave.js" */
/** @import { Engine } from "../engine/client.js" */
/** @import { Files } from "../storage/files.js" */
/**
 * @typedef {{ id: string, title: string, marks: number, hung: number, mime_type: string, thumbnail: string }} Card
 * @typedef {{ cards: Card[], removed: Card[] }} Hung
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
  const status = (text = "") => say("gallery-status", text);
  /** Sheets to be deleted when the dialog closes, so that until then it can be undone. */
  const doomed = new Map(Object.entries(place.deleted ?? {}));
  const rememberDoomed = () => rememberPlace({ deleted: Object.fromEntries(doomed) });
  let hangingNow = false;
  /** @type {Map<string, string>} */
  const urls = new Map();

  /** @param {Error} error */
  const fail = (error) => status(error.message);

  /** @param {import("../engine/protocol.js").UseGallery["what"]} what @param {object} [given] */
  const ask = (what, given) => engine.ask({ action: "use_gallery", what, ...given });

  /** @type {typeof ask} */
  async function change(what, given) {
    status();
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
      <input dir="auto" aria-label="Title" maxlength="200" .value=${live(title)}
        @change=${(/** @type {any} */ { target }) => change("rename", { painting, title: target.value })}>
      <p>${about(marks, hung * 1000)}
        <button type="button" aria-label="Remove ${title}" @click=${() => change("remove", { painting })}>Remove</button>
      </p>
    </li>`;

  /** @param {Recent} sheet */
  function recent({ id, title, marks, changed, thumbnail }) {
    if (thumbnail && !urls.has(id)) urls.set(id, URL.createObjectURL(new Blob([thumbnail])));
    const toggle = async () => {
      status();
      if (doomed.delete(id)) autosave.release(id);
      else if (await autosave.claim(id)) doomed.set(id, changed);
      else status("That sheet is open in another tab.");
      rememberDoomed();
      show().catch(fail);
    };
    const verb = doomed.has(id) ? "Keep" : "Delete";
    return html`
      <li class=${doomed.has(id) ? "doomed" : nothing}>
        <button type="button" aria-label="Go back to ${title}" ?disabled=${doomed.has(id)} @click=${() => leave(files.resume(id))}>
          ${thumbnail ? html`<img src=${urls.get(id)} alt="">` : nothing}
        </button>
        <span dir="auto">${title}</span>
        <p>${about(marks, changed)}<button type="button" aria-label="${verb} ${title}" @click=${toggle}>${verb}</button></p>
      </li>`;
  }

  async function show() {
    /** @type {[Hung, Recent[]]} */
    const [{ cards, removed }, sheets] = await Promise.all([ask("list"), autosave.others()]);
    const gone = removed.map(({ id, title }) => ({
      name: title,
      putBack: () => change("restore", { painting: id }),
    }));
    render(
      html`
        <ul class="thumbnails">${repeat(cards, (card) => card.id, hung)}</ul>
        ${removedList("Removed", gone)}
        <h3>Earlier sheets</h3>
        <p>${sheets.length ? "Each is as you left it, with its history." : "A sheet comes here when another takes its place."}</p>
        <ul class="thumbnails">${repeat(sheets, (sheet) => sheet.id, recent)}</ul>`,
      element("walls", HTMLElement),
    );
  }

  /** Delete the sheets that wait for it, but not one that has been painted on since. */
  async function deleteDoomed() {
    const due = new Map(doomed);
    if (!due.size) return;
    doomed.clear();
    for (const { id, changed } of await autosave.others())
      if (due.get(id) === changed) await autosave.remove(id);
    rememberDoomed();
  }

  hanging.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (hangingNow) return; // a second Enter would hang a second copy
    hangingNow = true;
    await change("hang", { title: new FormData(hanging).get("title") });
    hangingNow = false;
  });
  dialog.addEventListener("close", () => {
    deleting = deleteDoomed().catch(fail);
    for (const url of urls.values()) URL.revokeObjectURL(url);
    urls.clear();
  });
  let deleting = deleteDoomed().catch(fail); // a reload closes the dialog too
  return () => {
    element("hanging-title", HTMLInputElement).value = title();
    status();
    deleting.then(show).catch(fail);
  };
}

/** @param {number} marks @param {number} time */
function about(marks, time) {
  const when = new Date(time).toLocaleString([], WHEN);
  return html`<small>${marks.toLocaleString()} ${marks === 1 ? "mark" : "marks"} · ${when}</small>`;
}
