// Find the elements that index.html provides, and put words in them.

import { html, nothing, render } from "./lit-html/lit-html.js";

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`index.html has no ${kind.name} with the id ${id}.`);
  return found;
}

/** A message in which whatever is quoted keeps its own direction. @param {string} text */
export function withQuotes(text) {
  const pieces = text.split(/("(?:[^"\\]|\\.)*"|“[^”]*”)/);
  return pieces.map((piece, i) => (i % 2 ? html`<bdi>${piece}</bdi>` : piece));
}

/** Show a message in place of the last. @param {string} id of the element @param {string} [text] */
export function say(id, text = "") {
  render(text ? withQuotes(text) : nothing, element(id, HTMLElement));
}

/** Whether text is typed there. @param {EventTarget | null} target */
export function isField(target) {
  return (
    target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && target.type === "text")
  );
}

/**
 * Put text that is already selected on the clipboard.
 * @param {string} text
 * @returns {Promise<string>} what to tell the person
 */
export async function copied(text) {
  try {
    await navigator.clipboard.writeText(text);
    return "Copied.";
  } catch {
    return "This browser would not copy it. It is selected: copy it yourself.";
  }
}
