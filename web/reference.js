// The reference beside the sheet: send a photo to the engine, and show the picture that it makes of it.

import { element } from "./dom.js";

/** @import { Engine } from "./engine.js" */
/** @import { Reference } from "./panels/panels.js" */

/** @param {Engine} engine */
export function connectReference(engine) {
  const figure = element("reference", HTMLElement);
  const [image, caption] = /** @type {[HTMLImageElement, HTMLElement]} */ ([...figure.children]);
  /** @type {Reference | null} */
  let wanted = null;
  let shownKey = "";
  let fetching = false;

  /** One picture at a time, so that a run of changes to the painting costs only the last. */
  async function catchUp() {
    if (fetching || !wanted || figure.hidden || wanted.key === shownKey) return;
    fetching = true;
    shownKey = wanted.key;
    const seen = await engine.act("see_reference", { showing: wanted.showing });
    fetching = false;
    if (seen) {
      URL.revokeObjectURL(image.src);
      image.src = seen.url;
      caption.textContent = seen.caption;
    }
    catchUp();
  }

  return {
    /** @param {Reference | null} reference */
    show(reference) {
      wanted = reference;
      figure.hidden = !reference || reference.showing === "hidden";
      element("stage", HTMLElement).dataset.reference = reference?.showing ?? "hidden";
      catchUp();
    },
    /** @param {File} photo */
    async put(photo) {
      const url = URL.createObjectURL(photo);
      await engine.act("set_reference", { url });
      URL.revokeObjectURL(url);
    },
  };
}
