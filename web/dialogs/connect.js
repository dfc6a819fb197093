// The Copy buttons beside the lines that connect an MCP client.

import { copied, element, say } from "../dom.js";

export function connectCopying() {
  element("connect", HTMLDialogElement).addEventListener("click", async ({ target }) => {
    const line = /** @type {Element} */ (target).closest("button")?.previousElementSibling;
    if (!(line instanceof HTMLPreElement)) return;
    getSelection()?.selectAllChildren(line);
    say("connect-copied", `${await copied(line.textContent)} Paste it in a terminal, then start the agent.`);
  });
}
