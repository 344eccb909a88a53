// Starts Python with the app's files in place, and the networks beside it.

import "./release.js";
import { Networks } from "./networks.js";

const RUNTIME = new URL("../runtime/", import.meta.url).href;

const fetched = async (name) => (await fetch(RUNTIME + name)).arrayBuffer();

// An archive is the length of its index, the index as JSON, and then the files end to end.
function unpack(FS, archive, root) {
  let at = 4 + new DataView(archive).getUint32(0);
  const folders = new Set();
  for (const [name, length] of JSON.parse(new TextDecoder().decode(archive.slice(4, at)))) {
    const path = `${root}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(path, new Uint8Array(archive, at, length), { canOwn: true });
    at += length;
  }
}

export async function startPython() {
  const archives = ["libraries", "app"].map((name) => [name, fetched(`${name}.archive`)]);
  const { loadPyodide } = await import(`${RUNTIME}pyodide.mjs`);
  return loadPyodide({
    indexURL: RUNTIME,
    // The code was compiled without its docstrings, and NumPy must know that.
    env: { PYTHONPATH: "/app:/libraries", PYTHONOPTIMIZE: "2" },
    async fsInit(FS) {
      for (const [name, archive] of archives) unpack(FS, await archive, `/${name}`);
    },
  });
}

export async function startNetworks() {
  const models = RELEASE.networks.map((name) => [name, fetched(`${name}.onnx`)]);
  const { default: start } = await import(`${RUNTIME}ort-wasm-simd-threaded.mjs`);
  const networks = new Networks(await start({ numThreads: 1 }));
  for (const [name, model] of models) networks.load(name, new Uint8Array(await model));
  return networks;
}
