// Runs cold.py on the site's own runtime. It is served from the folder that holds the site.

const runtime = new URL("site/runtime.js", import.meta.url).href;

/** @type {Promise<import("pyodide").PyodideAPI>} */
const started = (async () => {
  const pyodide = await (await import(runtime)).startPython(() => {});
  pyodide.runPython(await (await fetch("cold.py")).text());
  return pyodide;
})();

addEventListener("message", ({ data: [name, ...given] }) => {
  started
    .then((pyodide) => postMessage({ ms: pyodide.globals.get(name)(...given) }))
    .catch((error) => postMessage({ error: String(error) }));
});
