// The page's end of the line to the worker. sable/hosts/browser/protocol.py declares what passes along it.

/** @import { Answer, Message, Request } from "./protocol.js" */

/**
 * @typedef {object} Listener
 * @property {(message: Message, pixels: ArrayBuffer[]) => void} message
 * @property {(text: string) => void} notice
 * @property {() => Promise<Request[]>} opening the requests that a new worker must have first
 * @property {() => void} gaveUp it has died too often to be started again
 */

/** So many deaths within the time are put down to the painting, and starting again would not help. */
const [MOST_DEATHS, DEATHS_WITHIN_MS] = [3, 60_000];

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
  /** @type {Worker | undefined} */
  #worker;
  /** Requests that wait behind the opening ones. @type {string[] | undefined} */
  #held;
  /** What a worker is told once, and the next must be told again. @type {Map<boolean, Request>} */
  #standing = new Map();
  /** @type {number[]} */
  #deaths = [];
  #listener;
  /** @type {Descriptor[] | undefined} */
  #tools;
  /** @type {((tools: Descriptor[]) => void)[]} */
  #toolWatchers = [];
  /** @type {(key: string, words: string) => void} */
  #actWatcher = () => {};

  /**
   * Requests may be made at once: they are kept, in order, until Python has started.
   * @param {Listener} listener
   */
  constructor(listener) {
    this.#listener = listener;
    this.#start();
  }

  async #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    [this.#worker, this.#held] = [worker, []];
    worker.onmessage = ({ data }) => this.#receive(JSON.parse(data.text), data.buffers);
    // A script that fails to load raises an event with no message.
    const unloaded = "Could not load worker.js or a script it needs.";
    worker.onerror = ({ message }) => this.#stop(message ? `The engine stopped: ${message}` : unloaded);
    const standing = [...this.#standing.values()];
    // Numbered below the rest, so that no stroke is taken for painted because one of these was heard.
    for (const [i, request] of [...(await this.#listener.opening()), ...standing].entries()) {
      worker.postMessage(JSON.stringify({ id: -1 - i, ...request }));
      const reject = (/** @type {Error} */ error) => this.#failure || this.#listener.notice(error.message);
      this.#waiting.set(-1 - i, { resolve() {}, reject });
    }
    for (const request of this.#held ?? []) worker.postMessage(request);
    this.#held = undefined;
  }

  /**
   * @param {Request} request
   * @returns {Promise<any>} rejects with the refusal, or with the reason that the engine stopped
   */
  ask(request) {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      const id = ++this.asked;
      const text = JSON.stringify({ id, ...request });
      if (this.#held) this.#held.push(text);
      else this.#worker?.postMessage(text);
      if (request.action === "agent") this.#standing.set(Boolean(request.clients), request);
      this.#waiting.set(id, { resolve, reject });
    });
  }

  /**
   * Ask on the person's behalf. A refusal is shown to them, and the result is then undefined.
   * @param {Request} request
   */
  act(request) {
    return this.ask(request).catch((error) => {
      if (error !== this.#failure) this.#listener.notice(error.message);
    });
  }

  /** @param {(tools: Descriptor[]) => void} watcher told which tools apply, now and whenever that changes */
  watchTools(watcher) {
    this.#toolWatchers.push(watcher);
    if (this.#tools) watcher(this.#tools);
  }

  /** @param {(key: string, words: string) => void} watcher told when a call has taken its step */
  watchActs(watcher) {
    this.#actWatcher = watcher;
  }

  /** @param {Message} message @param {ArrayBuffer[]} pixels */
  #receive(message, pixels) {
    switch (message.type) {
      case "toolbox":
        this.#tools = /** @type {Descriptor[]} */ (message.tools);
        for (const watcher of this.#toolWatchers) watcher(this.#tools);
        return;
      case "acted":
        return this.#actWatcher(message.key, message.words);
      case "frame":
        this.#announceReady?.();
        this.#announceReady = undefined;
        return this.#listener.message(message, pixels);
      case "notice":
        if (message.fault && this.#announceReady) return this.#stop(message.text);
        return this.#listener.notice(message.text);
      case "answer":
        return this.#answer(message);
      case "lifeline": {
        const worker = this.#worker;
        const died = () => worker === this.#worker && this.#stop("The browser ended the engine.");
        return navigator.locks.request(message.name, died);
      }
      case "failed":
        return this.#stop(message.text);
      default:
        return this.#listener.message(message, pixels);
    }
  }

  /** @param {Answer} answer */
  #answer({ id, value, refusal }) {
    const waiting = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (refusal === null) waiting?.resolve(value);
    else waiting?.reject(new Error(refusal));
  }

  /** @param {string} reason */
  #stop(reason) {
    if (this.#failure) return;
    this.#worker?.terminate();
    this.#deaths = [...this.#deaths.filter((at) => Date.now() - at < DEATHS_WITHIN_MS), Date.now()];
    const again = !this.#announceReady && this.#deaths.length < MOST_DEATHS;
    const restarting = `${reason} It is starting again, with the painting as it was last kept.`;
    const error = new Error(again ? restarting : reason);
    if (!again) this.#failure = error;
    for (const { reject } of this.#waiting.values()) reject(error);
    this.#waiting.clear();
    if (again) {
      this.#listener.notice(error.message);
      this.#start();
      return;
    }
    if (!this.#announceReady) this.#listener.gaveUp();
    this.#announceStop(error);
  }
}
