// The worker: starts Python, then carries messages between the page and sable/hosts/browser/.

import { startPython } from "../runtime.js";
import * as storage from "../storage/database.js";

/** @type {string[]} */
const early = [];
/** @type {(request: string) => void} */
let receive = (request) => early.push(request);

addEventListener("message", ({ data }) => receive(data));
// Python reports its own exceptions, so whatever arrives here has taken the interpreter down.
addEventListener("unhandledrejection", ({ reason }) => fail(reason, "The engine stopped: "));
start().catch(fail);

async function start() {
  holdLifeline();
  const pyodide = await startPython((fraction, stage) => tell({ type: "loading", fraction, stage }));
  const host = pyodide.pyimport("sable.hosts.browser.dispatch").Host(post, storage);
  receive = (request) => host.receive(request);
  for (const request of early.splice(0)) receive(request);
}

/** A worker that is killed sends no event, but its locks are released, and the page can wait for that. */
function holdLifeline() {
  const name = `sable-${Math.random()}`;
  const hold = () => new Promise(() => tell({ type: "lifeline", name }));
  navigator.locks?.request(name, hold).catch(() => {}); // denied where storage is blocked
}

/** @param {string} text @param {Uint8Array[]} pictures */
function post(text, pictures) {
  const buffers = pictures.map((picture) => picture.buffer);
  postMessage({ text, buffers }, buffers);
}

/** @param {import("./protocol.js").Message} message */
function tell(message) {
  post(JSON.stringify(message), []);
}

/** @param {unknown} error @param {string} [preamble] */
function fail(error, preamble = "") {
  console.error(error);
  const text = error instanceof Error ? error.message : String(error);
  // A Python traceback ends with the line that says what happened.
  tell({ type: "failed", text: preamble + text.trim().split("\n").at(-1) });
}
