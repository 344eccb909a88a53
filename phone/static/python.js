// Starts Python with the app's files in place, and the networks beside it.

import "./engines.js";
import "./release.js";
import { Networks } from "./networks.js";
import { storedSnapshot } from "./snapshot.js";

const RUNTIME = new URL("../runtime/", import.meta.url).href;
const DEADLINE_SECONDS = 45;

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

// Seconds are counted one by one, so that time in the background does not use them up.
function withDeadline(started) {
  let timer;
  const late = new Promise((_, reject) => {
    let seconds = 0;
    timer = setInterval(() => (seconds += 1) > DEADLINE_SECONDS && reject(new Error("Python did not start.")), 1000);
  });
  return Promise.race([started, late]).finally(() => clearInterval(timer));
}

// Gives `newSnapshot` too, unless it could start from a stored one.
export async function startPython() {
  const archives = ["libraries", "app"].map((name) => [name, fetched(`${name}.archive`)]);
  const [{ loadPyodide }, snapshot] = await Promise.all([import(`${RUNTIME}pyodide.mjs`), storedSnapshot()]);
  // It never settles if its module fails to instantiate.
  const python = await withDeadline(
    loadPyodide({
      indexURL: RUNTIME,
      // The code was compiled without its docstrings, and NumPy must know that.
      env: { PYTHONPATH: "/app:/libraries", PYTHONOPTIMIZE: "2" },
      async fsInit(FS) {
        for (const [name, archive] of archives) unpack(FS, await archive, `/${name}`);
      },
      ...(snapshot ? { _loadSnapshot: new Uint8Array(snapshot) } : { _makeSnapshot: true }),
    }),
  );
  if (snapshot) {
    structuredClone(snapshot, { transfer: [snapshot] }); // Frees it, though Pyodide keeps its options.
    return { python };
  }
  python.runPython("from phone.host.early import import_pure_python; import_pure_python()");
  return { python, newSnapshot: python.makeMemorySnapshot() };
}

export async function startNetworks() {
  const models = RELEASE.networks.map((name) => [name, fetched(`${name}.onnx`)]);
  const { default: start } = await import(`${RUNTIME}ort-wasm-simd-threaded.mjs`);
  const networks = new Networks(await start({ numThreads: 1 }));
  for (const [name, model] of models) networks.load(name, new Uint8Array(await model));
  return networks;
}
