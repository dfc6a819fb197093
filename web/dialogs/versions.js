// The versions' dialog: the history's tree, and two of its points side by side.

import { element, say } from "../dom.js";
import { until } from "../lit-html/directives/until.js";
import { html, nothing, render } from "../lit-html/lit-html.js";
import { removedList } from "./removed.js";

/** @import { Engine } from "../engine/client.js" */
/**
 * @typedef {{ step: number, what: string }} Point
 * @typedef {Point & { depth: number, here: boolean, names: { name: string, fork: boolean }[] }} Landmark
 * @typedef {object} Tree
 * @property {Landmark[]} points
 * @property {(Point & { name: string })[]} pair
 * @property {string} differences
 * @property {string | null} fork the one that follows the painting
 * @property {string[]} forgotten the names that can be put back
 */

/** @param {Engine} engine @returns {{ open: (step?: string) => void, refresh: (names: string[]) => void }} */
export function connectVersions(engine) {
  const dialog = element("versions", HTMLDialogElement);
  const naming = element("naming", HTMLFormElement);
  const status = (text = "") => say("versions-status", text);
  const renaming = element("rename", HTMLElement);
  let [first, second] = ["now", "now"];
  /** The first's step once it is known, and what it was when a name was begun: the agent may paint meanwhile. */
  let [step, stepToName] = /** @type {(number | undefined)[]} */ ([]);
  /** The step of the second, and the name of the first, as they were last shown. */
  let [secondStep, firstName] = [0, ""];
  /** @type {Map<number, Promise<string>>} */
  const pictures = new Map();
  /** Pictures are drawn one at a time. @type {Promise<unknown>} */
  let queue = Promise.resolve();

  /** @param {Error} error */
  const fail = (error) => status(error.message);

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
  function change(what, version, name = "") {
    status();
    return engine.ask({ action: "versions", what, version, name }).then(() => true, fail);
  }

  /** @param {string} left @param {string} right */
  function choose(left, right) {
    [first, second, step, stepToName] = [left, right, undefined, undefined];
    refresh();
  }

  /** @param {Tree} tree */
  function show({ points, pair, differences, fork, forgotten }) {
    [step, secondStep, firstName] = [pair[0].step, pair[1].step, pair[0].name];
    const side = (/** @type {Tree["pair"][number]} */ { step, name, what }, /** @type {number} */ i) => html`
      <figure>
        ${picture(step)}
        <figcaption><strong dir="auto">${[first, second][i] === "now" ? "On the easel" : name || `Step ${step}`}</strong> ${what}</figcaption>
      </figure>`;
    const label = (/** @type {Landmark["names"][number]} */ each, /** @type {number} */ i) =>
      html`${i ? ", " : ""}<bdi>${each.name}</bdi>${each.fork ? ` (${each.name === fork ? "on this " : ""}fork)` : ""}`;
    const row = (/** @type {Landmark} */ { step, what, depth, here, names }) => {
      const version = (names.find((each) => each.fork) ?? names[0])?.name ?? String(step);
      return html`
        <li style="--depth: ${Math.min(depth, 6)}">
          <button type="button" aria-pressed=${step === pair[0].step} @click=${() => choose(version, second)}>
            ${picture(step)}
            <span><strong>${names.length ? names.map(label) : `Step ${step}`}${here ? " · on the easel" : ""}</strong><small>${what}</small></span>
          </button>
          <button type="button" aria-label="Compare with step ${step}" aria-pressed=${step === pair[1].step}
            @click=${() => choose(first, version)}>Compare</button>
        </li>`;
    };
    const names = points.find((each) => each.step === step)?.names ?? [];
    const chip = (/** @type {(typeof names)[number]} */ { name }) => html`
      <button type="button" aria-pressed=${name === firstName} @click=${() => choose(name, second)}><span dir="auto">${name}</span></button>`;
    const leave = async () => (await change("switch", first)) && dialog.close();
    const gone = forgotten.map((name) => ({ name, putBack: () => change("restore", name) }));
    render(
      html`
        <div class="pair">${(first === second ? [pair[0]] : pair).map(side)}</div>
        ${names.length > (firstName ? 1 : 0) ? html`<div class="buttons outlined names" role="group" aria-label="Its names">${names.map(chip)}</div>` : nothing}
        <div class="buttons">
          <p>${first === second ? "Choose a point below, or any step in the Log, to see it beside this one." : differences}</p>
          ${firstName ? html`<button type="button" @click=${() => change("forget", firstName)}>Forget the name</button>` : nothing}
          ${first === "now" ? nothing : html`<button type="button" class="primary" @click=${leave}>Switch to ${firstName ? "this version" : `step ${step}`}</button>`}
        </div>`,
      element("compared", HTMLElement),
    );
    render(points.map(row), element("tree", HTMLElement));
    render(removedList("Forgotten", gone), element("forgotten", HTMLElement));
    renaming.hidden = !firstName;
  }

  /** @param {string[]} [names] those that there now are. One that has gone gives way to its step. */
  function refresh(names) {
    const stands = (/** @type {string} */ version) =>
      /^(now|\d+)$/.test(version) || !names || names.includes(version);
    if (!stands(first)) first = String(step ?? "now");
    if (!stands(second)) second = String(secondStep);
    if (!dialog.open) return;
    const tree = engine.ask({ action: "versions", what: "compare", version: first, name: second });
    tree.then((found) => dialog.open && show(found), fail);
  }

  naming.addEventListener("submit", async (event) => {
    event.preventDefault();
    const fields = new FormData(naming, event.submitter);
    const [what, name] = [
      /** @type {"name" | "fork" | "rename"} */ (fields.get("what")),
      String(fields.get("name")),
    ];
    const point = (stepToName ?? step) === step ? first : String(stepToName);
    if (!(await change(what, what === "rename" ? firstName : point, name))) return;
    naming.reset();
    choose(point === "now" ? point : name.trim(), second);
  });
  naming.addEventListener("input", () => {
    stepToName ??= step;
  });
  dialog.addEventListener("close", () => dialog.open || dropPictures());

  function dropPictures() {
    for (const drawn of pictures.values()) drawn.then(URL.revokeObjectURL);
    pictures.clear();
    for (const id of ["compared", "tree", "forgotten"]) render(nothing, element(id, HTMLElement));
  }

  return {
    refresh,
    open(step = "now") {
      status();
      dropPictures();
      choose(step, "now");
    },
  };
}
