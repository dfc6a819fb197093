// Links: the dialog that makes one, and opening those that are followed or pasted.

import { element, isField } from "../dom.js";

/** Only enough to tell a link from other text. sable/storage/links/ reads it. */
const HOLDS_PAINTING = /[#&](s\d+|p)=/;
const CHAT_SAFE = 2000;

/** The link that the page was opened by, if any. It leaves the address, or a reload would open it again. */
export function takeLink() {
  const { hash, pathname, search } = location;
  if (!HOLDS_PAINTING.test(hash)) return undefined;
  history.replaceState(history.state, "", pathname + search);
  return hash;
}

/**
 * @param {import("../engine/client.js").Engine} engine
 * @param {import("../storage/files.js").Files} files
 * @returns {() => void} fills the dialog
 */
export function connectSharing(engine, files) {
  const field = element("link", HTMLInputElement);
  const say = (/** @type {string} */ text) => element("share-status", HTMLElement).replaceChildren(text);

  addEventListener("hashchange", () => {
    const link = takeLink();
    if (link) files.openLink(link);
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    const text = clipboardData?.getData("text/plain") ?? "";
    if (!isField(target) && HOLDS_PAINTING.test(text)) files.openLink(text);
  });
  element("copy-link", HTMLElement).addEventListener("click", async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      say("Copied.");
    } catch {
      say("This browser would not copy it. It is selected: copy it yourself.");
    }
  });
  return async () => {
    field.value = "";
    try {
      field.value = await engine.ask({ action: "do", what: "link" });
      const { length } = field.value;
      const warning =
        length > CHAT_SAFE ? " Chat apps may cut one so long; a saved PNG holds the marks too." : "";
      say(`${length.toLocaleString()} characters.${warning}`);
    } catch (error) {
      say(/** @type {Error} */ (error).message);
    }
  };
}
