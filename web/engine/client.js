// The page's end of the line to the worker. sable/hosts/browser/dispatch.py is the other.

/** @import { View } from "../panels/view.js" */
/** @import { Frame } from "../canvas/sheet.js" */

/**
 * @typedef {object} Listener
 * @property {(fraction: number, stage: string) => void} progress
 * @property {(changed: Partial<View>) => void} view
 * @property {(width: number, pixels?: ArrayBuffer) => void} sheen
 * @property {(frame: Frame, pixels: ArrayBuffer[]) => void} frame
 * @property {(text: string) => void} notice
 * @property {(id: string | null) => void} sheet another is on the easel, perhaps one that was stored
 * @property {(entry: import("../storage/autosave.js").JournalEntry) => void} entry
 * @property {(fraction: number) => void} printed
 * @property {(image: ImageData) => void} glimpse of a link that is still being read
 * @property {(percent: number) => void} drawn how much of a long piece of drawing is done
 * @property {() => Promise<[string, object][]>} opening the requests that a new worker must have first
 * @property {() => void} gaveUp it has died too often to be started again
 */

/** So many deaths within the time are put down to the painting, and starting again would not help. */
const [MOST_DEATHS, DEATHS_WITHIN_MS] = [3, 60_000];
/** What a worker is told once, and the next must be told again. */
const STANDING = ["offered", "relayed", "hand_over"];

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
  /** @type {Map<string, object>} */
  #standing = new Map();
  /** @type {number[]} */
  #deaths = [];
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
    this.#start();
  }

  async #start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    [this.#worker, this.#held] = [worker, []];
    worker.onmessage = ({ data }) => this.#receive(JSON.parse(data.text), data.buffers);
    // A script that fails to load raises an event with no message.
    worker.onerror = ({ message }) =>
      this.#stop(
        message ? `The engine stopped: ${message}` : "Could not load worker.js or a script it needs.",
      );
    const standing = [...this.#standing];
    // Numbered below the rest, so that no stroke is taken for painted because one of these was heard.
    for (const [i, [action, given]] of [...(await this.#listener.opening()), ...standing].entries()) {
      worker.postMessage(JSON.stringify({ id: -1 - i, action, given }));
      const reject = (/** @type {Error} */ error) => this.#failure || this.#listener.notice(error.message);
      this.#waiting.set(-1 - i, { resolve() {}, reject });
    }
    for (const request of this.#held ?? []) worker.postMessage(request);
    this.#held = undefined;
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
      const request = JSON.stringify({ id, action, given });
      if (this.#held) this.#held.push(request);
      else this.#worker?.postMessage(request);
      if (STANDING.includes(action)) this.#standing.set(action, given);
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
      case "sheet":
        return this.#listener.sheet(message.id);
      case "entry":
        return this.#listener.entry(message.entry);
      case "printed":
        return this.#listener.printed(message.fraction);
      case "glimpse":
        return this.#listener.glimpse(new ImageData(new Uint8ClampedArray(pixels[0]), message.width));
      case "drawn":
        return this.#listener.drawn(message.percent);
      case "fault":
        return this.#announceReady ? this.#stop(message.text) : this.#listener.notice(message.text);
      case "answer":
        return this.#answer(message);
      case "lifeline": {
        const worker = this.#worker;
        const died = () => worker === this.#worker && this.#stop("The browser ended the engine.");
        return navigator.locks.request(message.name, died);
      }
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
    if (this.#failure) return;
    this.#worker?.terminate();
    this.#deaths = [...this.#deaths.filter((at) => Date.now() - at < DEATHS_WITHIN_MS), Date.now()];
    const again = !this.#announceReady && this.#deaths.length < MOST_DEATHS;
    const error = new Error(
      again ? `${reason} It is starting again, with the painting as it was last kept.` : reason,
    );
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
