// Runs the networks without waiting, which Python cannot do on every phone.
// onnxruntime-web's own `run` is asynchronous, so this calls the C functions underneath it.
// They are no public API: package.json pins the version, and the browser tests call them all.

const FLOAT = 1;
const UINT8 = 2;
const ON_CPU = 1;
const ALL_OPTIMISATIONS = 99;
const ERRORS_ONLY = 3;

export class Networks {
  #ort;
  #sessions = new Map();

  constructor(ort) {
    this.#ort = ort;
    this.#check(ort._OrtInit(1, ERRORS_ONLY) === 0);
  }

  get memory() {
    return this.#ort.HEAPU8.length;
  }

  load(name, model) {
    const ort = this.#ort;
    const options = ort._OrtCreateSessionOptions(ALL_OPTIMISATIONS, 0, 0, 0, 0, 0, 0, ERRORS_ONLY, 0, 0);
    const session = this.#holding(model, (at) => ort._OrtCreateSession(at, model.length, options));
    ort._OrtReleaseSessionOptions(options);
    this.#check(session);
    // The input and then the output, each of which the networks have once.
    const [input, output] = [0, 1].map((index) =>
      this.#withWords([0, 0], (at) => {
        this.#check(ort._OrtGetInputOutputMetadata(session, index, at, at + 4) === 0);
        return ort.HEAPU32[at / 4];
      }),
    );
    this.#sessions.set(name, { session, input, output });
  }

  // From 8-bit pictures to floats.
  run(name, pictures, shape) {
    const ort = this.#ort;
    const { session, input, output } = this.#sessions.get(name);
    return this.#holding(pictures, (pixels) => {
      const given = this.#withWords(shape, (at) =>
        ort._OrtCreateTensor(UINT8, pixels, pictures.length, at, shape.length, ON_CPU),
      );
      this.#check(given);
      try {
        return this.#withWords([input, given, output, 0], (at) => {
          this.#check(ort._OrtRun(session, at, at + 4, 1, at + 8, 1, at + 12, 0) === 0);
          return this.#taken(ort.HEAPU32[at / 4 + 3]);
        });
      } finally {
        ort._OrtReleaseTensor(given);
      }
    });
  }

  #taken(tensor) {
    const ort = this.#ort;
    try {
      return this.#withWords([0, 0, 0, 0], (at) => {
        this.#check(ort._OrtGetTensorData(tensor, at, at + 4, at + 8, at + 12) === 0);
        const [type, data, dimensions, rank] = ort.HEAPU32.subarray(at / 4, at / 4 + 4);
        const shape = [...ort.HEAPU32.subarray(dimensions / 4, dimensions / 4 + rank)];
        ort._OrtFree(dimensions);
        if (type !== FLOAT) throw new TypeError("A network must answer in 32-bit floats.");
        const count = shape.reduce((product, side) => product * side, 1);
        return { shape, values: new Float32Array(ort.HEAPU8.buffer, data, count).slice() };
      });
    } finally {
      ort._OrtReleaseTensor(tensor);
    }
  }

  #holding(bytes, use) {
    const at = this.#ort._malloc(bytes.length);
    if (!at) throw new RangeError("Out of memory");
    try {
      this.#ort.HEAPU8.set(bytes, at);
      return use(at);
    } finally {
      this.#ort._free(at);
    }
  }

  #withWords(words, use) {
    return this.#holding(new Uint8Array(Uint32Array.from(words).buffer), use);
  }

  #check(succeeded) {
    if (succeeded) return;
    const message = this.#withWords([0, 0], (at) => {
      this.#ort._OrtGetLastError(at, at + 4);
      return this.#ort.UTF8ToString(this.#ort.HEAPU32[at / 4 + 1]);
    });
    throw /alloc/i.test(message) ? new RangeError(`Out of memory: ${message}`) : new Error(message);
  }
}
