// The agent's way in: `window.sable` everywhere, and WebMCP where the browser has it.
//
// This is a classic script that loads the rest of the page. So `window.sable` is there from the start,
// and can say what went wrong when modules cannot load at all, as on a file:// URL.

/**
 * @typedef {{ name: string, description: string, inputSchema: object, annotations: object }} Descriptor
 * @typedef {{ content: object[], structuredContent: object, isError?: boolean }} Result
 * @typedef {{ registerTool?: (tool: Descriptor & { execute: (input: unknown) => Promise<Result> }) => unknown }} ModelContext
 */

(() => {
  /** Deeper than any tool's input, and shallow enough for the stack that Python has in WebAssembly. */
  const DEEPEST = 64;

  const loaded = load();
  // The tools are offered to WebMCP before this resolves, but its answer is not waited for.
  const ready = loaded.then(async (engine) => {
    const [descriptors] = await Promise.all([tools(), engine.ready]);
    register(descriptors).catch((error) => console.warn("WebMCP failed:", error));
  });
  Object.assign(window, { sable: Object.freeze({ ready, tools, call }) });
  ready.catch(() => {}); // a failure is shown below, and must not also be an unhandled rejection
  loaded.then((engine) => engine.stopped).then(showFailure, showFailure);

  async function load() {
    if (location.protocol === "file:") {
      throw new Error(
        "Browsers do not run Sable from a file:// address. Run `sable serve`, or put this folder on any web server.",
      );
    }
    const page = await import("./page.js").catch((cause) => {
      throw new Error(`Could not load the page's scripts: ${cause.message}`, { cause });
    });
    return page.start();
  }

  /** @returns {Promise<Descriptor[]>} */
  async function tools() {
    return (await loaded).ask("tools");
  }

  /**
   * Never rejects, because WebMCP drops the message of a thrown error.
   * @param {unknown} name
   * @param {unknown} [input]
   * @returns {Promise<Result>}
   */
  async function call(name, input = {}) {
    try {
      const fault = notJson(input, "", []);
      // Copied before the first await, since the caller may go on to change its object.
      const given = fault ? { not_json: fault } : { arguments: JSON.parse(JSON.stringify(input)) };
      return await (await loaded).ask("call", { name: String(name), ...given });
    } catch (error) {
      const text = error instanceof Error ? error.message : String(error);
      return { content: [{ type: "text", text }], structuredContent: { error: text }, isError: true };
    }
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

  /** @param {Descriptor[]} descriptors */
  async function register(descriptors) {
    const context = /** @type {{ modelContext?: ModelContext }} */ (document).modelContext;
    if (!context?.registerTool) return;
    // All in one task, because some hosts allow a page only a few changes to its list of tools.
    const outcomes = await Promise.allSettled(
      descriptors.map(async (tool) =>
        context.registerTool?.({ ...tool, execute: (input) => call(tool.name, input) }),
      ),
    );
    const refusals = outcomes.filter((outcome) => outcome.status === "rejected");
    for (const { reason } of refusals) console.warn("WebMCP refused a tool:", reason);
    if (refusals.length < outcomes.length) swap("webmcp-off", "webmcp-on");
  }

  /** @param {Error} error */
  function showFailure(error) {
    document.getElementById("failure-reason")?.replaceChildren(error.message);
    swap("loading", "failure");
    document.body.classList.add("stopped");
  }

  /**
   * @param {string} hide
   * @param {string} show
   */
  function swap(hide, show) {
    document.getElementById(hide)?.setAttribute("hidden", "");
    document.getElementById(show)?.removeAttribute("hidden");
  }
})();
