// The strips round the sheet: the bar above it, banners, and the dock beneath with the replay.

import { element } from "../dom.js";
import { live } from "../lit-html/directives/live.js";
import { repeat } from "../lit-html/directives/repeat.js";
import { html, render } from "../lit-html/lit-html.js";
import { button, icon } from "./button.js";

/** @import { Engine } from "../engine/client.js" */
/** @import { Bar, Dock, Replay, View } from "./view.js" */

/** @param {Bar} bar @param {Engine} engine */
export function showBar({ title, history, wet }, engine) {
  document.title = `${title} · Sable`;
  const fromEnd = (/** @type {unknown} */ _, /** @type {number} */ i) => history.length - i;
  render(
    html`
      <p class="title"><span dir="auto">${title}</span></p>
      <div class=${wet.dry.enabled ? "wetness wet" : "wetness"}>
        ${icon("drop")}<span id="wet">${wet.label}</span><span class="reading">${wet.timeLeft}</span>
        ${button(wet.dry, engine)}
      </div>
      <div class="buttons history">${repeat(history, fromEnd, (each) => button(each, engine))}</div>`,
    element("bar", HTMLElement),
  );
}

/**
 * The button that hands the brush over gives way to one in a banner, and the focus goes with it.
 * @param {View} view
 * @param {Engine} engine
 */
export function showBanners({ banners, hand }, engine) {
  const [strip, panel] = [element("banners", HTMLElement), element("hand", HTMLElement)];
  const had = [strip, panel].find((each) => each.contains(document.activeElement));
  render(
    banners.map(
      ({ heading, text, buttons, loud }) => html`
        <div class=${loud ? "banner loud" : "banner"}>
          <p dir="auto"><strong>${heading}</strong> <bdi>${text}</bdi></p>${buttons.map((each) => button(each, engine))}
        </div>`,
    ),
    strip,
  );
  const handOver = hand.map((each) => button(each, engine));
  render(handOver, panel);
  if (had && !had.contains(document.activeElement)) {
    const next = had === panel ? strip.querySelector("button") : element("sheet", HTMLElement);
    next?.focus();
  }
}

/** @param {Dock} dock @param {Engine} engine */
export function showDock({ buttons, replay }, engine) {
  const looks = element("looks", HTMLElement);
  const focused = looks.contains(document.activeElement);
  const row = () => html`<div class="buttons">${buttons.map((each) => button(each, engine))}</div>`;
  render(replay ? transport(replay, engine) : row(), looks);
  if (focused && !looks.contains(document.activeElement)) {
    /** @type {HTMLElement | null} */ (looks.querySelector("[aria-keyshortcuts=R]"))?.focus();
  }
}

/** @param {Replay} replay @param {Engine} engine */
function transport({ at, of, playing, caption }, engine) {
  const scrub = (/** @type {Event} */ { target }) =>
    engine.act({ action: "scrub", to: /** @type {HTMLInputElement} */ (target).valueAsNumber });
  // Under the hand, the slider is ahead of the engine.
  const dragged = document.querySelector("#replay input:active");
  return html`
    <div id="replay" role="group" aria-label="Replay">
      <button type="button" aria-label=${playing ? "Pause" : "Play"} aria-keyshortcuts="R"
        @click=${() => engine.act({ action: "do", what: "play_replay" })}>${icon(playing ? "pause" : "play")}</button>
      <input type="range" aria-label="Marks shown" aria-valuetext="${at} of ${of}. ${caption}" min="0" max=${of}
        .valueAsNumber=${live(dragged instanceof HTMLInputElement ? dragged.valueAsNumber : at)} @input=${scrub}>
      <p><span class="reading">${at} / ${of}</span> ${caption}</p>
      <button type="button" @click=${() => engine.act({ action: "do", what: "end_replay" })}>Close</button>
    </div>`;
}
