// IndexedDB as folders of named values, for the page and the worker alike.

import { createStore, del, get, promisifyRequest, setMany } from "../idb-keyval/dist/index.js";

const store = createStore("sable", "kept");

/** Keys are [folder, name], and an array sorts after any string. @param {string} folder */
const inside = (folder) => IDBKeyRange.bound([folder], [folder, []]);

/** @param {string} folder @param {string} name */
export const read = async (folder, name) => get([folder, name], store);

/** @param {string} folder @param {string} name @param {unknown} value */
export const write = (folder, name, value) => writeAll([[[folder, name], value]]);

/** Write all of the entries, or none. @param {[[string, string], unknown][]} entries */
export const writeAll = async (entries) => setMany(entries, store);

/** @param {string} folder @param {string} name */
export const drop = async (folder, name) => del([folder, name], store);

/** @param {string} folder */
export const dropAll = async (folder) => del(/** @type {any} */ (inside(folder)), store);

/** @param {string} folder @returns {Promise<string[]>} */
export async function names(folder) {
  const keys = await store("readonly", (kept) => promisifyRequest(kept.getAllKeys(inside(folder))));
  return keys.map((key) => /** @type {string[]} */ (key)[1]);
}

/** A folder's values, read together. @param {string} folder @returns {Promise<Record<string, any>>} */
export async function readAll(folder) {
  const range = inside(folder);
  const [keys, values] = await store("readonly", (kept) =>
    Promise.all([promisifyRequest(kept.getAllKeys(range)), promisifyRequest(kept.getAll(range))]),
  );
  return Object.fromEntries(keys.map((key, i) => [/** @type {string[]} */ (key)[1], values[i]]));
}
