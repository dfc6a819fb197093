// The page's end of the line to the worker. sable/hosts/browser/host.py is the other.

/** @import { View } from "./panels/view.js" */
/** @import { Frame } from "./sheet.js" */

/**
 * @typedef {object} Listener
 * @property {(fraction: number, stage: string) => void} progress
 * @property {(changed: Partial<View>) => void} view
 * @property {(width: number, pixels?: ArrayBuffer) => void} sheen
 * @property {(frame: Frame, pixels: ArrayBuffer[]) => void} frame
 * @property {(text: string) => void} notice
 */

export class Engine {
  /** The number of the latest request. */
  asked = 0;
  /** @type {Map<number, { resolve: (value: any) => void, reject: (error: Error) => void }>} */
  #waiting = new Map();
  /** @type {Error | undefined} */
  #failure;
  /** @type {(error: Error) => void} */
  #announceStop = () => {};
  /** Resolves, to the reason, if the engine fails to start or dies later. @type {Promise<Error>} */
  stopped = new Promise((resolve) => {
    this.#announceStop = resolve;
  });
  /** @type {(() => void) | undefined} */
  #announceReady;
  /** Resolves once the engine's paper is on the screen. @type {Promise<void>} */
  ready = new Promise((resolve, reject) => {
    this.#announceReady = resolve;
    this.stopped.then(reject);
  });
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #listener;
  /** @type {Descriptor[] | undefined} */
  #tools;
  /** @type {((tools: Descriptor[]) => void)[]} */
  #toolWatchers = [];

  /**
   * Requests may be made at once: they are kept, in order, until Python has started.
   * @param {Listener} listener
   */
  constructor(listener) {
    this.#listener = listener;
    this.#worker.onmessage = ({ data }) => this.#receive(JSON.parse(data.text), data.buffers);
    // A script that fails to load raises an event with no message.
    this.#worker.onerror = ({ message }) =>
      this.#stop(
        message ? `The engine stopped: ${message}` : "Could not load worker.js or a script it needs.",
      );
  }

  /**
   * @param {string} action
   * @param {object} [given]
   * @returns {Promise<any>} rejects with the refusal, or with the reason that the engine stopped
   */
  ask(action, given = {}) {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      const id = ++this.asked;
      this.#worker.postMessage(JSON.stringify({ id, action, given }));
      this.#waiting.set(id, { resolve, reject });
    });
  }

  /**
   * Ask on the person's behalf. A refusal is shown to them, and the result is then undefined.
   * @param {string} action
   * @param {object} [given]
   * @returns {Promise<any>}
   */
  act(action, given) {
    return this.ask(action, given).catch((error) => {
      if (error !== this.#failure) this.#listener.notice(error.message);
    });
  }

  /** @param {(tools: Descriptor[]) => void} watcher told which tools apply, now and whenever that changes */
  watchTools(watcher) {
    this.#toolWatchers.push(watcher);
    if (this.#tools) watcher(this.#tools);
  }

  /**
   * @param {any} message
   * @param {ArrayBuffer[]} pixels
   */
  #receive(message, pixels) {
    switch (message.type) {
      case "progress":
        return this.#listener.progress(message.fraction, message.stage);
      case "view":
        return this.#listener.view(message.view);
      case "sheen":
        return this.#listener.sheen(message.width, pixels[0]);
      case "tools":
        this.#tools = message.tools;
        for (const watcher of this.#toolWatchers) watcher(message.tools);
        return;
      case "frame":
        this.#announceReady?.();
        this.#announceReady = undefined;
        return this.#listener.frame(message, pixels);
      case "fault":
        return this.#announceReady ? this.#stop(message.text) : this.#listener.notice(message.text);
      case "answer":
        return this.#answer(message);
      case "lifeline":
        return navigator.locks.request(message.name, () => this.#stop("The browser ended the engine."));
      case "failed":
        return this.#stop(message.text);
    }
  }

  /** @param {{ id: number, value?: unknown, refusal?: string }} answer */
  #answer({ id, value, refusal }) {
    const waiting = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (refusal === undefined) waiting?.resolve(value);
    else waiting?.reject(new Error(refusal));
  }

  /** @param {string} reason */
  #stop(reason) {
    this.#failure ??= new Error(reason);
    this.#worker.terminate();
    for (const { reject } of this.#waiting.values()) reject(this.#failure);
    this.#waiting.clear();
    this.#announceStop(this.#failure);
  }
}
