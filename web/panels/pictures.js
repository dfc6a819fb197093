// Keep the pictures that sable/ui/panel_pictures.py makes up to date: the pans, the sample, and so on.

import { element } from "../dom.js";

/** @import { Engine } from "../engine/client.js" */
/** @typedef {{ url: string, caption: string }} Picture */

const figure = element("reference", HTMLElement);
const [photo, caption] = /** @type {[HTMLImageElement, HTMLElement]} */ ([...figure.children]);
const squint = element("squint", HTMLImageElement);

/**
 * @param {Engine} engine
 * @returns {(keys: Record<string, string>) => void} takes a key for each picture that is wanted
 */
export function connectPictures(engine) {
  /** @type {Record<string, string>} */
  let wanted = {};
  /** @type {Record<string, { key: string, url?: string }>} */
  const shown = {};
  let fetching = false;

  /** One at a time, so that a run of changes costs only the last. */
  async function catchUp() {
    const name = Object.keys(wanted).find((each) => wanted[each] !== shown[each]?.key);
    if (fetching || !name) return;
    fetching = true;
    const key = wanted[name];
    /** @type {Picture | undefined} */
    const picture = await engine.act({ action: "make_picture", name });
    if (picture) {
      // Decoded first, or a background would blink as it changed. A browser short of memory may refuse.
      await Object.assign(new Image(), { src: picture.url })
        .decode()
        .catch(() => {});
      show(name, picture);
      URL.revokeObjectURL(shown[name]?.url ?? "");
    }
    shown[name] = { key, url: picture?.url ?? shown[name]?.url };
    fetching = false;
    update(wanted);
  }

  /** @param {Record<string, string>} keys */
  function update(keys) {
    wanted = keys;
    for (const [name, each] of Object.entries(shown)) if (!(name in wanted)) each.key = "";
    figure.hidden = !(wanted.reference && shown.reference?.key);
    squint.hidden = !(wanted.squint && shown.squint?.key);
    catchUp();
  }

  return update;
}

/** @param {string} name @param {Picture} picture */
function show(name, picture) {
  if (name === "reference") {
    photo.src = picture.url;
    caption.textContent = picture.caption;
  } else if (name === "squint") {
    squint.src = picture.url;
  } else {
    document.body.style.setProperty(`--${name}`, `url(${picture.url})`);
  }
}
