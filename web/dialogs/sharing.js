// Links: the dialog that makes one, and opening those that are followed or pasted.

import { copied, element, isField, say } from "../dom.js";

/** Only enough to tell a link from other text. sable/storage/links/ reads it. */
const HOLDS_PAINTING = /[#&](s\d+|p)=/;
const CHAT_SAFE = 2000;
const THIS_COMPUTER = /^(127(\.\d+){3}|0\.0\.0\.0|\[::1\]|(.+\.)?localhost)$/;
const TOO_LONG = "Chat apps may cut one so long; a saved PNG holds the marks too.";
const ONLY_HERE =
  "It points at this computer, and opens on no other. There, paste it on any Sable page, or open a saved PNG.";

export function linkInAddress() {
  return HOLDS_PAINTING.test(location.hash) ? location.hash : undefined;
}

/** Take any link out of the address, or a reload would open it again. */
export function dropLink() {
  if (linkInAddress()) history.replaceState(history.state, "", location.pathname + location.search);
}

/**
 * @param {import("../engine/client.js").Engine} engine
 * @param {import("../storage/files.js").Files} files
 * @returns {() => void} fills the dialog
 */
export function connectSharing(engine, files) {
  const field = element("link", HTMLInputElement);
  const copy = element("copy-link", HTMLElement);
  let about = "";

  /** @param {string} link @param {string} words */
  function show(link, words) {
    [field.value, copy.ariaDisabled, about] = [link, String(!link), words];
    say("share-status", about);
  }

  addEventListener("hashchange", () => {
    const link = linkInAddress();
    dropLink();
    if (link) files.openLink(link);
  });
  addEventListener("paste", ({ target, clipboardData }) => {
    const text = clipboardData?.getData("text/plain") ?? "";
    if (!isField(target) && HOLDS_PAINTING.test(text)) files.openLink(text);
  });
  copy.addEventListener("click", async () => {
    if (!field.value) return;
    field.select();
    say("share-status", `${await copied(field.value)} ${about}`);
  });
  return () => {
    show("", "Making the link…");
    engine.ask({ action: "do", what: "link" }).then(
      (link) => show(link, describe(link)),
      (error) => show("", error.message),
    );
  };
}

/** @param {string} link */
function describe({ length }) {
  const warnings = [length > CHAT_SAFE && TOO_LONG, THIS_COMPUTER.test(location.hostname) && ONLY_HERE];
  return [`${length.toLocaleString()} characters.`, ...warnings.filter(Boolean)].join(" ");
}
