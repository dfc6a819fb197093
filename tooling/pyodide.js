// Call a function of archives.py in Pyodide: node pyodide.js FUNCTION STDLIB_ZIP SOURCE_DIR OUT_DIR

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [name, stdLibURL, source, out] = process.argv.slice(2);

try {
  const pyodide = await loadPyodide({ stdLibURL });
  pyodide.mountNodeFS("/source", source);
  pyodide.mountNodeFS("/out", out);
  pyodide.runPython(readFileSync(new URL("archives.py", import.meta.url), "utf8"), {
    filename: "archives.py",
  });
  await pyodide.globals.get(name)();
} catch (error) {
  // Left uncaught, a Python traceback is buried under a megabyte-long line of Pyodide's source.
  console.error(String(error));
  process.exitCode = 1;
}
