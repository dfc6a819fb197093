// The Copy buttons beside the lines that connect an MCP client.

import { element, say } from "../dom.js";

export function connectCopying() {
  element("connect", HTMLDialogElement).addEventListener("click", async ({ target }) => {
    const line = /** @type {Element} */ (target).closest("button")?.previousElementSibling;
    if (!(line instanceof HTMLPreElement)) return;
    getSelection()?.selectAllChildren(line);
    try {
      await navigator.clipboard.writeText(line.textContent);
      say("connect-copied", "Copied. Paste it in a terminal, then start the agent.");
    } catch {
      say("connect-copied", "This browser would not copy it. It is selected: copy it yourself.");
    }
  });
}
