// The menu and the dialogs that it opens: opening any of them, and filling the one of examples.

import { element } from "../dom.js";
import { html, render } from "../lit-html/lit-html.js";

/** @import { Files } from "../storage/files.js" */

/**
 * @param {Files} files
 * @param {(text: string) => void} notice
 * @param {Record<string, (about?: string) => void>} fillers what fills each dialog as it opens, by its id
 */
export function connectDialogs(files, notice, fillers) {
  addEventListener("click", ({ target }) => {
    const { opens, about, file } = /** @type {Element} */ (target).closest("button")?.dataset ?? {};
    if (!(opens || file)) return;
    element("menu", HTMLElement).togglePopover(false);
    if (file) files[/** @type {"blank" | "choose" | "save"} */ (file)]();
    if (!opens) return;
    element(opens, HTMLDialogElement).showModal();
    fillers[opens]?.(about);
    if (opens === "examples") showExamples().catch(failed);
  });

  /** @param {Error} error */
  function failed(error) {
    element("examples", HTMLDialogElement).close();
    notice(`Could not load the examples: ${error.message}`);
  }

  async function showExamples() {
    /** @type {{ name: string, title: string }[]} */
    const examples = JSON.parse(await text("examples/index.json"));
    const card = (/** @type {(typeof examples)[number]} */ { name, title }) => html`
      <button type="submit" @click=${() => text(`examples/${name}.sable`).then(files.open, failed)}>
        <img src="examples/${name}.webp" alt="">${title}
      </button>`;
    render(examples.map(card), element("example-list", HTMLElement));
  }
}

/** @param {string} url */
async function text(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered HTTP ${response.status} for ${url}`);
  return response.text();
}
