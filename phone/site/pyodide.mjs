// Runs a Python script on Pyodide: node pyodide.mjs PYODIDE SCRIPT [NAME=FOLDER...].
// Each folder appears as /NAME, and can be imported from.

import { readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodide, script, ...folders] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodide, "pyodide.mjs")));
const mounts = folders.map((folder) => folder.match(/^(\w+)=(.*)$/s).slice(1));
const python = await loadPyodide({
  indexURL: pyodide + sep,
  env: {
    PYTHONPATH: mounts.map(([name]) => `/${name}`).join(":"),
    PYTHONOPTIMIZE: "2",
    PYTHONNODEBUGRANGES: "1", // A traceback keeps its lines. Its columns are no use without the source.
    PYTHONDONTWRITEBYTECODE: "1",
    PYTHONHASHSEED: "0", // The same sources then compile to the same bytes, which phones already have.
  },
});
for (const [name, folder] of mounts) python.mountNodeFS(`/${name}`, folder);
try {
  python.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
