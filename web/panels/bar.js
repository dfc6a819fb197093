// The bar above the sheet: history, what is wet, and files.

import { html, nothing, svg } from "../lit-html/lit-html.js";

/** @import { Engine } from "../engine.js" */
/** @import { Files } from "../files.js" */
/** @import { Button, View, Walk } from "./panels.js" */

const ARROWS = {
  undo: svg`<path d="M8 4 4 8l4 4M4 8h8a4 4 0 0 1 0 8H9"/>`,
  redo: svg`<path d="m12 4 4 4-4 4m4-4H8a4 4 0 0 0 0 8h3"/>`,
};

/**
 * @param {View} view
 * @param {Engine} engine
 * @param {Files} files
 */
export function bar({ title, unsaved, undo, redo, wet }, engine, files) {
  return html`
    <p class="title"><span>${title}</span>${unsaved ? html`<small>not saved</small>` : nothing}</p>
    <div class=${wet.dry.enabled ? "wetness wet" : "wetness"}>
      <svg viewBox="0 0 20 20" aria-hidden="true"><path d="M10 3c-2 3.5-4.5 5.5-4.5 8.5a4.5 4.5 0 0 0 9 0C14.5 8.5 12 6.5 10 3Z"/></svg>
      <span id="wet">${wet.label}</span><span class="reading">${wet.timeLeft}</span>
      ${button(wet.dry, engine)}
    </div>
    <div class="buttons history">${walk("undo", undo, engine)}${walk("redo", redo, engine)}</div>
    <div class="buttons files">
      <button type="button" @click=${files.choose}>Open</button>
      <button type="button" @click=${files.save}>Save</button>
      <button type="button" @click=${files.savePng}>Save PNG</button>
    </div>`;
}

/**
 * aria-disabled rather than disabled, which would drop the focus when a press uses the button up.
 * @param {Button} button
 * @param {Engine} engine
 * @param {string} [key]
 */
export function button({ label, enabled, action, given }, engine, key) {
  return html`<button type="button" aria-disabled=${!enabled} aria-keyshortcuts=${key ?? nothing}
    @click=${() => enabled && engine.act(action, given)}>${label}</button>`;
}

/**
 * @param {"undo" | "redo"} action
 * @param {Walk} walk
 * @param {Engine} engine
 */
function walk(action, { label, enabled, byAgent }, engine) {
  return html`
    <button type="button" aria-label=${label} title=${label} aria-disabled=${!enabled}
      @click=${() => enabled && engine.act(action)}>
      <svg viewBox="0 0 20 20" aria-hidden="true">${ARROWS[action]}</svg>
      ${byAgent ? html`<small>agent’s</small>` : nothing}
    </button>`;
}
