// What a tab keeps through a reload, whichever sheet is open.

/** @import { Change, TabState } from "../engine/protocol.js" */

/**
 * @typedef {object} Place What the tab is on. It goes with the entry in the browser's history.
 * @property {string | null} [sheet] the id of the stored sheet, or null for a blank one
 * @property {number} [claim] when an MCP client last worked in this tab, or was brought to it
 * @property {Record<string, number>} [deleted] sheets that wait to be deleted, with when each last changed
 */

/** @type {Place} */
export const place = { ...history.state };

/** @param {Place} [changes] */
export function rememberPlace(changes) {
  history.replaceState(Object.assign(place, changes), "");
}

// Following a link to this page adds an entry to the history, and Back returns to one that is out of date.
addEventListener("popstate", () => rememberPlace());

/**
 * @template T
 * @param {string} key in sessionStorage
 */
function kept(key) {
  /** @type {T | undefined} */
  let value;
  try {
    value = JSON.parse(sessionStorage[key]) ?? undefined;
  } catch {
    // A new tab has none, and storage may be blocked.
  }
  return {
    get: () => value,
    /** @param {T | undefined} latest */
    set(latest) {
      value = latest;
      try {
        sessionStorage[key] = JSON.stringify(value ?? null);
      } catch {
        // It still outlives the engine, if not the page.
      }
    },
  };
}

/** Who has the brush, the tool, and unread news. @type {ReturnType<typeof kept<TabState>>} */
export const tabState = kept("sable-tab");

/**
 * The change that a half-typed title, name or note would make, and the sheet that it is for.
 * @type {ReturnType<typeof kept<{ sheet: Place["sheet"], request: Change }>>}
 */
export const halfTyped = kept("sable-typed");
