// Runs cold.py on the site's own runtime. It is served from the folder that holds the site.

const runtime = new URL("site/runtime.js", import.meta.url).href;

/** @type {Promise<(strokes: string, scale: number) => number>} */
const renderMs = (async () => {
  const pyodide = await (await import(runtime)).startPython(() => {});
  pyodide.runPython(await (await fetch("cold.py")).text());
  return pyodide.globals.get("render_ms");
})();

addEventListener("message", ({ data: { strokes, scale } }) => {
  renderMs
    .then((render) => postMessage({ ms: render(JSON.stringify(strokes), scale) }))
    .catch((error) => postMessage({ error: String(error) }));
});
