// Keep the browser's WebMCP list in step with the tools that apply.

/** @import { Engine } from "../engine/client.js" */

/**
 * @typedef {object} ModelContext
 * @property {(tool: Descriptor & { execute: (input: unknown, client?: { signal?: AbortSignal }) => Promise<Result> }, options?: { signal: AbortSignal }) => unknown} registerTool
 */

/**
 * Resolves once the tools have been offered, without waiting for the browser's answer.
 * @param {Engine} engine
 * @param {Call} call
 */
export async function offerTools(engine, call) {
  const context = /** @type {{ modelContext?: ModelContext }} */ (document).modelContext;
  if (!context?.registerTool) return;
  /** @type {Map<string, { text: string, withdraw: AbortController }>} */
  const registered = new Map();
  /** The names of the calls in progress. @type {string[]} */
  const running = [];
  /** @type {Descriptor[]} */
  let wanted = [];
  let accepted = false;

  /** All in one task, because some hosts count each list that they see as a change. */
  function update() {
    const texts = new Set(wanted.map((tool) => JSON.stringify(tool)));
    for (const [name, { text, withdraw }] of registered) {
      // Some browsers lose the answer of a tool that is withdrawn before it has given it.
      if (texts.has(text) || running.includes(name)) continue;
      withdraw.abort();
      registered.delete(name);
    }
    for (const tool of wanted) if (!registered.has(tool.name)) register(tool);
  }

  /** @param {Descriptor} tool */
  async function register(tool) {
    const withdraw = new AbortController();
    registered.set(tool.name, { text: JSON.stringify(tool), withdraw });
    try {
      const { signal } = withdraw;
      await context?.registerTool(
        { ...tool, execute: (input, client) => execute(tool.name, input, client?.signal) },
        { signal },
      );
      if (!accepted) engine.act({ action: "agent" });
      accepted = true;
    } catch (error) {
      if (!withdraw.signal.aborted) console.warn("WebMCP refused a tool:", error);
    }
  }

  /** @param {string} name @param {unknown} input @param {AbortSignal} [signal] */
  async function execute(name, input, signal) {
    running.push(name);
    const result = await call(name, input, { signal });
    setTimeout(() => {
      running.splice(running.indexOf(name), 1);
      update();
    });
    return result;
  }

  /** @param {Descriptor[]} tools */
  function want(tools) {
    wanted = tools;
    update();
  }

  // A host that offers nothing but registerTool is reported to turn WebMCP off after ten changes.
  if ("getTools" in context || "addEventListener" in context) engine.watchTools(want);
  else want(await engine.ask({ action: "tools", fixed: true }));
}
