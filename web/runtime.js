// Start Python in a module worker, from the files that the build puts in runtime/.

import { downloadJson, downloadPacked, explained, unlessStalled } from "./engine/download.js";

/** @import { Lockfile, PyodideAPI } from "pyodide" */
/** @typedef {{ parts: Record<string, { file: string, bytes: number }>, lock: Lockfile }} Manifest */
/** @typedef {Record<string, Promise<ArrayBuffer>>} Parts */

const RUNTIME = new URL("runtime/", import.meta.url);

/**
 * Download and start Pyodide, ready for `import sable`.
 * @param {(fraction: number, stage: string) => void} onProgress told the share of the bytes received, 0 to 1
 * @returns {Promise<PyodideAPI>} rejects with an Error that names the file at fault and the cause
 */
export async function startPython(onProgress) {
  if (typeof WebAssembly === "undefined") {
    throw new Error("Sable needs WebAssembly, which this browser lacks or has turned off.");
  }
  onProgress(0, "Downloading");
  /** @type {Manifest} */
  const manifest = await downloadJson(new URL("manifest.json", RUNTIME));
  const downloads = new AbortController();
  try {
    const parts = downloadParts(manifest, downloads.signal, onProgress);
    // The interpreter starts while numpy is still on its way, and any failure is reported at once.
    const [pyodide] = await Promise.all([startInterpreter(parts, manifest.lock), ...Object.values(parts)]);
    onProgress(1, "Loading the studio");
    pyodide.unpackArchive(await parts.packages, "zip", { extractDir: sitePackages(pyodide) });
    pyodide.unpackArchive(await parts.sable, "zip", { extractDir: sitePackages(pyodide) });
    return pyodide;
  } finally {
    downloads.abort(); // or progress would go on being reported after a failure
  }
}

/**
 * @param {Manifest} manifest
 * @param {AbortSignal} signal
 * @param {(fraction: number, stage: string) => void} onProgress
 * @returns {Parts}
 */
function downloadParts(manifest, signal, onProgress) {
  const entries = Object.entries(manifest.parts);
  const total = entries.reduce((sum, [, part]) => sum + part.bytes, 0);
  let received = 0;
  const onBytes = (/** @type {number} */ count) => {
    received += count;
    onProgress(Math.min(received / total, 1), received < total ? "Downloading" : "Starting Python");
  };
  return Object.fromEntries(
    entries.map(([name, part]) => [name, downloadPacked(new URL(part.file, RUNTIME), signal, onBytes)]),
  );
}

/**
 * Left to fetch its own files, Pyodide reports no progress and waits for ever on a bad one.
 * So it is given blobs that are already here and checked, which also makes the host's MIME types irrelevant.
 * @param {Parts} parts
 * @param {Lockfile} lock
 * @returns {Promise<PyodideAPI>}
 */
async function startInterpreter(parts, lock) {
  const urls = await Promise.all([
    blobUrl(parts.loader, "text/javascript"),
    blobUrl(parts.glue, "text/javascript"),
    blobUrl(parts.interpreter, "application/wasm"),
    blobUrl(parts.stdlib, "application/zip"),
  ]);
  const [loader, glue, interpreter, stdlib] = urls;
  const start = async () => {
    await WebAssembly.compile(await parts.interpreter); // Pyodide would swallow an old browser's refusal
    /** @type {[typeof import("pyodide"), any]} */
    const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
      import(loader),
      import(glue),
    ]);
    return loadPyodide({
      createPyodideModule,
      indexURL: `${interpreter}#`, // Pyodide appends a file name, which the # turns into an ignored fragment
      stdLibURL: stdlib,
      lockFileContents: lock,
      env: { SABLE_STUDIO_URL: new URL(".", import.meta.url).href },
    });
  };
  try {
    return await explained("Could not start Python's WebAssembly", unlessStalled(start()));
  } finally {
    for (const url of urls) URL.revokeObjectURL(url);
  }
}

/** @param {Promise<ArrayBuffer>} part @param {string} type */
async function blobUrl(part, type) {
  return URL.createObjectURL(new Blob([await part], { type }));
}

/** @param {PyodideAPI} pyodide @returns {string} */
function sitePackages(pyodide) {
  return pyodide.runPython("__import__('site').getsitepackages()[0]");
}
