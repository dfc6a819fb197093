// What a tab keeps through a reload, whichever sheet is open: who has the brush, the tool, and unread news.

/** @import { TabState } from "../engine/protocol.js" */

const KEY = "sable-tab";

/** @type {TabState | undefined} */
let state;
try {
  state = JSON.parse(sessionStorage[KEY]);
} catch {
  // A new tab has none, and storage may be blocked.
}

export const tabState = () => state;

/** @param {TabState} latest */
export function keepTabState(latest) {
  state = latest;
  try {
    sessionStorage[KEY] = JSON.stringify(state);
  } catch {
    // It still outlives the engine, if not the page.
  }
}
