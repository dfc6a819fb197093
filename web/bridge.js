// The agent's way in: `window.sable` everywhere, WebMCP where the browser has it, and `sable mcp`.
//
// This is a classic script that loads the rest of the page. So `window.sable` is there from the start,
// and can say what went wrong when modules cannot load at all, as on a file:// URL.

/**
 * @typedef {{ name: string, description: string, inputSchema: object, annotations: object }} Descriptor
 * @typedef {{ content: object[], structuredContent: object, isError?: boolean }} Result
 * @typedef {{ signal?: AbortSignal, delivery?: import("./engine/protocol.js").Delivery, sheet?: string | null }} CallOptions
 * @typedef {(name: unknown, input?: unknown, options?: CallOptions) => Promise<Result>} Call
 */

(() => {
  /** Deeper than any tool's input, and shallow enough for the stack that Python has in WebAssembly. */
  const DEEPEST = 64;

  /** tooling/offline.py puts the build's name in the address of each of its files. */
  const BUILD = new URL(/** @type {HTMLScriptElement} */ (document.currentScript).src).searchParams.get("v");

  const loaded = load();
  /** @type {Call} */
  const call = (name, input) => caller("script")(name, input);
  // The tools are offered to WebMCP before this resolves, but its answer is not waited for.
  const ready = loaded.then(async ({ offerTools, joinRelays, ...studio }) => {
    const { engine } = studio;
    joinRelays(studio, caller("mcp")); // at once, so that the relay sees a reloaded tab come back
    await engine.ready;
    await offerTools(engine, caller("webmcp")).catch((error) => console.warn("WebMCP failed:", error));
  });
  Object.assign(window, { sable: Object.freeze({ ready, tools, call }) });
  ready.catch(() => {}); // a failure is shown below, and must not also be an unhandled rejection
  loaded.then(({ engine }) => engine.stopped).then(showFailure, showFailure);

  async function load() {
    if (location.protocol === "file:") {
      throw new Error(
        "Browsers do not run Sable from a file:// address. Run `sable serve`, or put this folder on any web server.",
      );
    }
    const modules = Promise.all([
      import("./page.js"),
      import("./agent/webmcp.js"),
      import("./agent/relay.js"),
    ]);
    modules.catch(() => {}); // reported below, unless the page is loaded again first
    if (await isStale()) await reloadOnce();
    const [{ start }, { offerTools }, { joinRelays }] = await modules.catch((cause) => {
      throw new Error(`Could not load the page's scripts: ${cause.message}`, { cause });
    });
    return { ...start(), offerTools, joinRelays };
  }

  /** Whether a cache gave an index.html whose files the server has replaced. offline.js sees to its own. */
  async function isStale() {
    try {
      if (navigator.serviceWorker?.controller) return false;
      const list = await fetch(`build.js?at=${Date.now()}`, {
        cache: "no-store",
        signal: AbortSignal.timeout(5000),
      });
      const name = /"name": "(\w+)"/.exec(await list.text())?.[1];
      return name !== undefined && name !== BUILD;
    } catch {
      return false;
    }
  }

  /** A reload asks the server for index.html again. */
  function reloadOnce() {
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    if (arrival?.type !== "navigate" && arrival?.type !== "back_forward")
      throw new Error(
        "This site is being updated, and its files are of two builds. Reload in a few minutes.",
      );
    location.reload();
    return new Promise(() => {});
  }

  /** @returns {Promise<Descriptor[]>} */
  async function tools() {
    return (await loaded).engine.ask({ action: "tools" });
  }

  /**
   * @param {"webmcp" | "script" | "mcp"} route
   * @returns {Call} never rejects, because WebMCP drops the message of a thrown error
   */
  function caller(route) {
    return async (name, input = {}, options = {}) => {
      try {
        const { signal, sheet, delivery = { client: route, key: `${Math.random()}` } } = options;
        const fault = notJson(input, "", []);
        // Copied before the first await, since the caller may go on to change its object.
        const given = fault ? { not_json: fault } : { arguments: JSON.parse(JSON.stringify(input)) };
        const { engine, stored } = await loaded;
        signal?.throwIfAborted();
        signal?.addEventListener("abort", () => engine.act({ action: "cancel", key: delivery.key }));
        const result = await engine.ask({
          action: "call",
          name: String(name),
          route,
          delivery,
          sheet,
          ...given,
        });
        await stored(); // so that what has been answered outlives a reload
        return result;
      } catch (error) {
        const text = error instanceof Error ? error.message : String(error);
        return { content: [{ type: "text", text }], structuredContent: { error: text }, isError: true };
      }
    };
  }

  /**
   * The first thing in `value` that JSON.stringify would drop, change or choke on, and its place.
   * @param {unknown} value
   * @param {string} place
   * @param {object[]} holders the objects that `value` is inside
   * @returns {string | undefined}
   */
  function notJson(value, place, holders) {
    const found = (/** @type {string} */ what) => `${place || "The input"} is ${what}`;
    if (value === null || typeof value === "string" || typeof value === "boolean") return undefined;
    if (typeof value === "number") return Number.isFinite(value) ? undefined : found(String(value));
    if (typeof value !== "object") return found(value === undefined ? "undefined" : `a ${typeof value}`);
    if (holders.includes(value)) return found("a circular reference");
    if (holders.length > DEEPEST) return found(`nested over ${DEEPEST} deep`);
    const kind = Object.prototype.toString.call(value).slice("[object ".length, -1);
    if (kind !== "Object" && kind !== "Array") return found(`of type ${kind}`);
    const inside = [...holders, value];
    for (const [key, item] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      const within = typeof key === "number" ? `${place}[${key}]` : place ? `${place}.${key}` : key;
      const fault = notJson(item, within, inside);
      if (fault) return fault;
    }
    return undefined;
  }

  /** @param {Error} error */
  function showFailure(error) {
    document.getElementById("failure-reason")?.replaceChildren(error.message);
    document.getElementById("loading")?.setAttribute("hidden", "");
    document.getElementById("failure")?.removeAttribute("hidden");
    document.body.classList.add("stopped");
  }
})();
