// Ways round the faults of particular browsers. This must run before Pyodide is imported.

// Every browser on an iPhone or iPad is WebKit. In a worker, an iPad cannot be told from a Mac.
const isWebKit = /AppleWebKit/.test(navigator.userAgent) && !/Chrome\//.test(navigator.userAgent);

// Pyodide has two small modules that use wasm-gc, which crashes some releases of iOS 18.
// It does without each of them if it fails to compile.
const GC_MODULE = /Jsv_GetError_import|trampoline_call/;
const SMALL_BYTES = 2000;

function unlessGc(bytes) {
  if (bytes.byteLength < SMALL_BYTES && GC_MODULE.test(new TextDecoder().decode(bytes))) {
    throw new WebAssembly.CompileError("wasm-gc is not safe in this browser.");
  }
  return bytes;
}

if (isWebKit) {
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes) => compile(unlessGc(bytes));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(unlessGc(bytes)) });
}
