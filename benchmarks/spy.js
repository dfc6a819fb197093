// Put into a page before its own scripts, to time what passes between it and the engine.

(() => {
  /** A request. Its other times count from `at`.
   * @typedef {{ id: number, action: string, at: number, shown?: number, finished?: number }} Asked */

  const spy = {
    /** @type {Asked[]} */
    asked: [],
    /** @type {number[]} */
    longTasks: [],
    /** When each of the screen's frames began. @type {number[]} */
    frames: [],
    /** When each kind of message first came, and the sheet was first whole. @type {Record<string, number>} */
    first: {},
    latest: (/** @type {string} */ action) => spy.asked.findLast((each) => each.action === action),
    forget: () => Object.assign(spy, { asked: [], longTasks: [], frames: [] }) && undefined,
    countFrames() {
      spy.frames.push(performance.now());
      requestAnimationFrame(spy.countFrames);
    },
  };

  /** @param {MessageEvent} event */
  function onMessage({ data }) {
    const [message, now] = [JSON.parse(data.text), performance.now()];
    spy.first[message.type] ??= now;
    if (message.type !== "frame") return;
    if (message.done) spy.first.whole ??= now;
    for (const each of spy.asked) {
      if (message.surface !== "sheet" || each.id > message.heard) continue;
      each.shown ??= now - each.at;
      if (message.done) each.finished ??= now - each.at;
    }
  }

  class WatchedWorker extends Worker {
    /** @param {any} request */
    postMessage(request) {
      if (typeof request === "string") {
        const { id, action } = JSON.parse(request);
        spy.asked.push({ id, action, at: performance.now() });
        this.addEventListener("message", onMessage); // after the page's own, which puts up the pixels
      }
      super.postMessage(request);
    }
  }

  new PerformanceObserver((list) =>
    spy.longTasks.push(...list.getEntries().map((task) => task.duration)),
  ).observe({
    type: "longtask",
  });
  Object.assign(window, { spy, Worker: WatchedWorker });
})();
