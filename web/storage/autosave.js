// Store each change to the sheet, as sable/storage/journal.py hands it over.
//
// A tab holds a lock on the sheet that it writes. Any other tab that opens that sheet gets a copy.

import { PLACEHOLDER_PX, photograph, THUMBNAIL_PX } from "../canvas/placeholder.js";
import { element } from "../dom.js";
import * as storage from "./database.js";
import { place, rememberPlace } from "./tab.js";

/**
 * @typedef {Record<string, string>} Parts
 * @typedef {import("../engine/protocol.js").Entry} JournalEntry
 * @typedef {Omit<JournalEntry, "parts"> & { changed: number }} Summary
 * @typedef {{ parts: Parts, stored_as: string | null }} Stored
 */

const SHEETS = "sheets";
const THUMBNAILS = "thumbnails";
const PLACEHOLDERS = "likenesses";
const QUIET_MS = 700;
const RETRY_MS = 3000;

export class Autosave {
  /** The open sheet, whole, for an engine that has to start again. @type {Stored | undefined} */
  #current;
  /** The parts of the sheet that is about to be opened. @type {Parts} */
  #offered = {};
  /** The writes still to be made, by key. @type {Map<string, [[string, string], unknown]>} */
  #unwritten = new Map();
  /** @type {Promise<void> | undefined} */
  #writing;
  /** What lets go of each lock, by its sheet's id. @type {Map<string, () => void>} */
  #locks = new Map();
  #thumbnailTimer = 0;
  /** Whether the canvas shows all of the open sheet. */
  #whole = false;
  #begun = false;
  #askedToPersist = false;
  failing = false;

  get behind() {
    return this.#unwritten.size > 0;
  }

  /**
   * The sheet to start on: this tab's own, or in a new tab the latest, unless that is open elsewhere.
   * @param {(jpeg: ArrayBuffer) => Promise<unknown>} glimpse is given its placeholder picture, if it has one
   */
  async toResume(glimpse) {
    if (this.#begun) {
      this.#offered = this.#current?.parts ?? {};
      return this.#current;
    }
    this.#begun = true;
    try {
      const own = place.sheet;
      if (own === null) return undefined;
      const found = await (own ? this.take(own) : this.latest());
      const id = own ?? found?.stored_as;
      if (!(found && id)) return undefined;
      const shown = storage.read(PLACEHOLDERS, id).then((jpeg) => jpeg && glimpse(jpeg));
      await shown.catch(() => {}); // the sheet opens without a placeholder
      return found;
    } catch (error) {
      this.#report(error);
    }
  }

  /** The sheet that was last changed, unless another tab has it open. */
  async latest() {
    const [newest] = await recent();
    const found = newest && (await this.take(newest.id));
    return found?.stored_as ? found : undefined;
  }

  /**
   * @param {string} id
   * @returns {Promise<Stored | undefined>} with no id if another tab has it
   */
  async take(id) {
    const ours = await this.#lock(id);
    this.#offered = await storage.readAll(id);
    return this.#offered.base ? { parts: this.#offered, stored_as: ours ? id : null } : undefined;
  }

  /**
   * @param {string | null} id of the sheet that is now open, if it has been stored
   * @returns {boolean} whether a stored sheet has been put aside for it
   */
  turnTo(id) {
    const left = this.#current?.stored_as;
    this.#current = id ? { parts: this.#offered, stored_as: id } : undefined;
    this.drawn(false);
    rememberPlace({ sheet: id });
    this.flush().then(() => this.#unlockOthers());
    return Boolean(left) && left !== id && !this.failing;
  }

  /** @param {JournalEntry} entry */
  record({ parts, ...summary }) {
    const { id } = summary;
    if (this.#current?.stored_as !== id) {
      this.#current = { parts: {}, stored_as: id };
      this.#lock(id);
      rememberPlace({ sheet: id });
    }
    // Or the browser may clear the storage when the disk is short of room.
    if (!this.#askedToPersist) navigator.storage?.persist?.().catch(() => {});
    this.#askedToPersist = true;
    Object.assign(this.#current.parts, parts);
    for (const [name, text] of Object.entries(parts)) this.#queue(id, name, text);
    this.#queue(SHEETS, id, { ...summary, changed: Date.now() });
    this.flush()
      .then(() => (parts.base ? this.#dropTwinsOf(summary) : undefined))
      .catch(() => {}); // a twin that stays does no harm
  }

  /** @param {Omit<JournalEntry, "parts">} sheet */
  async #dropTwinsOf({ id, untouched }) {
    // Without locks, a twin might be open in another tab.
    if (!untouched || this.failing || !navigator.locks) return;
    const twins = (await recent()).filter((each) => each.untouched === untouched && each.id !== id);
    for (const twin of twins) await this.remove(twin.id);
  }

  /**
   * Take a thumbnail once the finished canvas has been left alone for a moment.
   * @param {boolean} whole whether it is finished
   */
  drawn(whole) {
    this.#whole = whole;
    clearTimeout(this.#thumbnailTimer);
    if (whole) this.#thumbnailTimer = setTimeout(() => this.snapshot(), QUIET_MS);
  }

  async snapshot() {
    const id = this.#current?.stored_as;
    if (!(id && this.#whole) || document.querySelector("#replay, #stage.pressed")) return;
    const [thumbnail, large] = await Promise.all([photograph(THUMBNAIL_PX), photograph(PLACEHOLDER_PX)]);
    await storage
      .writeAll([
        [[THUMBNAILS, id], thumbnail],
        [[PLACEHOLDERS, id], large],
      ])
      .catch(() => {}); // the sheet is what matters
  }

  /** Resolves once all that has been recorded is stored, or has failed to be. */
  flush() {
    if (!this.behind) return Promise.resolve();
    this.#writing ??= this.#write().finally(() => {
      this.#writing = undefined;
    });
    return this.#writing;
  }

  /** The stored sheets but this one, the latest first. */
  async others() {
    /** @type {Record<string, ArrayBuffer | undefined>} */
    const thumbnails = await storage.readAll(THUMBNAILS);
    const sheets = (await recent()).filter(({ id }) => id !== this.#current?.stored_as);
    return sheets.map((each) => ({ ...each, thumbnail: thumbnails[each.id] }));
  }

  /** Delete a stored sheet, unless a tab has it open. @param {string} id */
  async remove(id) {
    if (!(await this.claim(id))) return;
    await storage.drop(SHEETS, id);
    await Promise.all([storage.dropAll(id), storage.drop(THUMBNAILS, id), storage.drop(PLACEHOLDERS, id)]);
    this.release(id);
  }

  /**
   * Keep other tabs from writing to a sheet.
   * @param {string} id
   * @returns {Promise<boolean>} false if a tab has it open
   */
  async claim(id) {
    return id !== this.#current?.stored_as && (!navigator.locks || this.#lock(id));
  }

  /** @param {string} id */
  release(id) {
    this.#locks.get(id)?.();
    this.#locks.delete(id);
  }

  /** @param {string} folder @param {string} name @param {unknown} value */
  #queue(folder, name, value) {
    this.#unwritten.set(`${folder}/${name}`, [[folder, name], value]);
  }

  async #write() {
    try {
      while (this.behind) {
        const batch = [...this.#unwritten];
        await storage.writeAll(batch.map(([, entry]) => entry));
        for (const [key, entry] of batch) if (this.#unwritten.get(key) === entry) this.#unwritten.delete(key);
      }
      this.#report(undefined);
    } catch (error) {
      if (!this.failing) this.#retry();
      this.#report(error ?? new Error());
    }
  }

  #retry() {
    setTimeout(() => this.flush().then(() => this.behind && this.#retry()), RETRY_MS);
  }

  /** @param {unknown} error */
  #report(error) {
    this.failing = error !== undefined;
    const full = error instanceof Error && error.name === "QuotaExceededError";
    element("unkept-why", HTMLElement).textContent = full ? "full" : "blocked";
    element("unkept", HTMLElement).hidden = !this.failing;
  }

  /**
   * @param {string} id
   * @returns {Promise<boolean>} false too where there are no locks, as on a page that is not secure
   */
  #lock(id) {
    return new Promise((resolve) => {
      if (this.#locks.has(id) || !navigator.locks) return resolve(this.#locks.has(id));
      const hold = (/** @type {Lock | null} */ lock) => {
        resolve(lock !== null);
        return lock && new Promise((release) => this.#locks.set(id, () => release(undefined)));
      };
      navigator.locks.request(`sable-sheet-${id}`, { ifAvailable: true }, hold).catch(() => resolve(false));
    });
  }

  #unlockOthers() {
    for (const id of this.#locks.keys())
      if (id !== this.#current?.stored_as && !this.#unwritten.has(`${SHEETS}/${id}`)) this.release(id);
  }
}

/** @returns {Promise<Summary[]>} */
async function recent() {
  return Object.values(await storage.readAll(SHEETS)).sort((a, b) => b.changed - a.changed);
}
