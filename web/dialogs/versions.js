// The versions' dialog: the history's tree, and two of its points side by side.

import { element } from "../dom.js";
import { until } from "../lit-html/directives/until.js";
import { html, nothing, render } from "../lit-html/lit-html.js";

/** @import { Engine } from "../engine/client.js" */
/**
 * @typedef {{ step: number, what: string }} Point
 * @typedef {Point & { depth: number, here: boolean, names: { name: string, fork: boolean }[] }} Landmark
 * @typedef {{ points: Landmark[], pair: (Point & { name: string })[], differences: string, fork: string | null }} Tree
 */

/** @param {Engine} engine @returns {{ open: (step?: string) => void, refresh: () => void }} */
export function connectVersions(engine) {
  const dialog = element("versions", HTMLDialogElement);
  const naming = element("naming", HTMLFormElement);
  const status = element("versions-status", HTMLElement);
  let [first, second] = ["now", "now"];
  /** The first's step once it is known, and what it was when a name was begun: the agent may paint meanwhile. */
  let [step, stepToName] = /** @type {(number | undefined)[]} */ ([]);
  /** @type {Map<number, Promise<string>>} */
  const pictures = new Map();
  /** Pictures are drawn one at a time. @type {Promise<unknown>} */
  let queue = Promise.resolve();

  /** @param {Error} error */
  const fail = (error) => status.replaceChildren(error.message);

  /** @param {number} step */
  function picture(step) {
    if (!pictures.has(step)) {
      const draw = () =>
        dialog.open ? engine.ask({ action: "make_picture", name: String(step), of_version: true }) : "";
      const drawn = queue.then(draw).catch(() => "");
      pictures.set(step, drawn);
      queue = drawn;
    }
    const image = pictures.get(step)?.then((url) => html`<img src=${url || nothing} alt="">`);
    return html`<span class="print">${until(image, nothing)}</span>`;
  }

  /** @param {import("../engine/protocol.js").Versions["what"]} what @param {string} version */
  async function change(what, version, name = "") {
    status.replaceChildren();
    const done = await engine.ask({ action: "versions", what, version, name }).then(() => true, fail);
    refresh();
    return done;
  }

  /** @param {string} left @param {string} right */
  function choose(left, right) {
    [first, second, step, stepToName] = [left, right, undefined, undefined];
    refresh();
  }

  /** @param {Tree} tree */
  function show({ points, pair, differences, fork }) {
    step = pair[0].step;
    const side = (/** @type {Tree["pair"][number]} */ { step, name, what }, /** @type {number} */ i) => html`
      <figure>
        ${picture(step)}
        <figcaption><strong>${[first, second][i] === "now" ? "On the easel" : name || `Step ${step}`}</strong> ${what}</figcaption>
      </figure>`;
    const row = (/** @type {Landmark} */ { step, what, depth, here, names }) => {
      const version = (names.find((each) => each.fork) ?? names[0])?.name ?? String(step);
      const labels = names.map((each) =>
        each.fork ? `${each.name} (${each.name === fork ? "on this " : ""}fork)` : each.name,
      );
      return html`
        <li style="--depth: ${Math.min(depth, 6)}">
          <button type="button" aria-pressed=${step === pair[0].step} @click=${() => choose(version, second)}>
            ${picture(step)}
            <span><strong>${labels.join(", ") || `Step ${step}`}${here ? " · on the easel" : ""}</strong><small>${what}</small></span>
          </button>
          <button type="button" aria-label="Compare with step ${step}" aria-pressed=${step === pair[1].step}
            @click=${() => choose(first, version)}>Compare</button>
        </li>`;
    };
    const leave = async () => (await change("switch", first)) && dialog.close();
    const forget = () => {
      const version = first;
      [first, second] = [String(pair[0].step), "now"];
      change("forget", version);
    };
    render(
      html`
        <div class="pair">${(first === second ? [pair[0]] : pair).map(side)}</div>
        <div class="buttons">
          <p>${first === second ? "Choose a point below, or any step in the Log, to see it beside this one." : differences}</p>
          ${pair[0].name ? html`<button type="button" @click=${forget}>Forget the name</button>` : nothing}
          ${first === "now" ? nothing : html`<button type="button" class="primary" @click=${leave}>Switch to ${pair[0].name ? "this version" : `step ${step}`}</button>`}
        </div>`,
      element("compared", HTMLElement),
    );
    render(points.map(row), element("tree", HTMLElement));
  }

  function refresh() {
    if (dialog.open)
      engine.ask({ action: "versions", what: "compare", version: first, name: second }).then(show, fail);
  }

  naming.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { name, fork } = Object.fromEntries(new FormData(naming, event.submitter));
    const version = (stepToName ?? step) === step ? first : String(stepToName);
    if (await change(fork ? "fork" : "name", version, String(name))) {
      naming.reset();
      stepToName = undefined;
    }
  });
  naming.addEventListener("input", () => {
    stepToName ??= step;
  });
  dialog.addEventListener("close", () => {
    for (const drawn of pictures.values()) drawn.then(URL.revokeObjectURL);
    pictures.clear();
  });
  return {
    refresh,
    open(step = "now") {
      status.replaceChildren();
      choose(step, "now");
    },
  };
}
