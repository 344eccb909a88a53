// SQLite's file, kept in IndexedDB, which every browser has and which writes all or nothing.
//
// A request's changed pages are saved before it is answered. Runs of pages, which are mostly
// photos, are later packed into blocks. Blocks are blobs: they stay on disk, and a worker can
// read them without waiting. So the memory and the start do not grow with the games.

const PAGE = 4096;
const BLOCK_PAGES = 64;
const WORTH_PACKING = 16;
const CACHED_BLOCKS = 8;
// Deleting a game writes pages before it frees any.
const RESERVE_BYTES = 4_000_000;
const STORES = ["file", "pages", "blocks"];

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request[request.commit ? "onabort" : "onerror"] = () => reject(request.error);
  });

async function entriesOf(store) {
  const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(settled));
  return new Map(keys.map((key, index) => [key, values[index]]));
}

export class StoredFile {
  size = 0;
  // Set when a block could not be read, after which SQLite's view of the file cannot be trusted.
  fault = null;
  #name;
  #database;
  #saved = { version: -1, size: 0 };
  #pages = new Map();
  #blocks = new Map();
  #cache = new Map();
  #changed = new Set();
  #canPack = true;
  // A deleted photo must not linger in a block, under newer pages or past the file's end.
  #hasDeleted = false;

  constructor(name) {
    this.#name = name;
  }

  // Runs `work` on the latest file while no other tab can, and then saves what it wrote.
  // After a failure this object and SQLite are ahead of what is stored, and must be dropped.
  exclusively(work) {
    return navigator.locks.request(this.#name, async () => {
      await this.#catchUp();
      const result = await work();
      if (this.fault) throw this.fault;
      if (this.#changed.size || this.size !== this.#saved.size) await this.#save();
      return result;
    });
  }

  read(target, position) {
    const length = Math.max(0, Math.min(target.length, this.size - position));
    this.#eachPage(position, length, (number, within, done, count) =>
      target.set(this.#page(number).subarray(within, within + count), done),
    );
    return length;
  }

  write(source, position) {
    this.#eachPage(position, source.length, (number, within, done, count) => {
      const page = count === PAGE ? new Uint8Array(PAGE) : this.#page(number).slice();
      page.set(source.subarray(done, done + count), within);
      this.#pages.set(number, page);
      this.#changed.add(number);
    });
    this.size = Math.max(this.size, position + source.length);
    return source.length;
  }

  // For when nobody is waiting. A private window may refuse blobs, and then keeps plain pages.
  async pack() {
    if (!this.#canPack || !this.#blocksToPack().length) return;
    await this.exclusively(async () => {
      const blocks = new Map(this.#blocksToPack().map((block) => [block, this.#asBlob(block)]));
      try {
        await this.#write(({ pages, blocks: stored }) => {
          for (const [block, blob] of blocks) {
            stored.put(blob, block);
            pages.delete(IDBKeyRange.bound(block * BLOCK_PAGES, (block + 1) * BLOCK_PAGES - 1));
          }
        });
      } catch (error) {
        this.#canPack = error?.name === "QuotaExceededError";
        return;
      }
      const stored = this.#database.transaction("blocks").objectStore("blocks");
      for (const block of blocks.keys()) {
        this.#blocks.set(block, await settled(stored.get(block)));
        this.#cache.delete(block);
        for (const number of this.#pagesOf(block)) this.#pages.delete(number);
      }
      this.#hasDeleted = false;
      await this.#keepReserve();
    });
  }

  #eachPage(position, length, visit) {
    for (let done = 0; done < length; ) {
      const within = (position + done) % PAGE;
      const count = Math.min(PAGE - within, length - done);
      visit(Math.floor((position + done) / PAGE), within, done, count);
      done += count;
    }
  }

  #page(number) {
    const start = (number % BLOCK_PAGES) * PAGE;
    return this.#pages.get(number) ?? this.#block(Math.floor(number / BLOCK_PAGES)).subarray(start, start + PAGE);
  }

  #block(block) {
    const blob = this.#blocks.get(block);
    const bytes =
      this.#cache.get(block) ??
      new Uint8Array(blob ? new FileReaderSync().readAsArrayBuffer(blob) : BLOCK_PAGES * PAGE);
    this.#cache.delete(block);
    this.#cache.set(block, bytes);
    if (this.#cache.size > CACHED_BLOCKS) this.#cache.delete(this.#cache.keys().next().value);
    return bytes;
  }

  #pagesOf(block) {
    return Array.from({ length: BLOCK_PAGES }, (_, index) => block * BLOCK_PAGES + index);
  }

  #asBlob(block) {
    const pageOf = (number) => (number * PAGE < this.size ? this.#page(number) : new Uint8Array(PAGE));
    return new Blob(this.#pagesOf(block).map(pageOf));
  }

  #blocksToPack() {
    const counts = new Map();
    for (const number of this.#pages.keys()) {
      const block = Math.floor(number / BLOCK_PAGES);
      counts.set(block, (counts.get(block) ?? 0) + 1);
    }
    // The last block is still growing.
    const last = Math.floor(this.size / PAGE / BLOCK_PAGES);
    const isDue = (block) =>
      (block < last && counts.get(block) >= WORTH_PACKING) || (this.#hasDeleted && this.#blocks.has(block));
    return [...new Set([...counts.keys(), last])].filter(isDue);
  }

  async #catchUp() {
    if (!this.#database) {
      const opening = indexedDB.open(this.#name, 1);
      opening.onupgradeneeded = () => STORES.forEach((store) => opening.result.createObjectStore(store));
      this.#database = await settled(opening);
    }
    const transaction = this.#database.transaction(STORES);
    const [file, pages, blocks] = STORES.map((store) => transaction.objectStore(store));
    const saved = (await settled(file.get("state"))) ?? { version: 0, size: 0 };
    if (saved.version === this.#saved.version) return;
    [this.#pages, this.#blocks] = await Promise.all([pages, blocks].map(entriesOf));
    this.#cache.clear();
    this.#saved = saved;
    this.size = saved.size;
  }

  async #save() {
    const firstUnused = Math.ceil(this.size / PAGE);
    const firstUnusedBlock = Math.ceil(firstUnused / BLOCK_PAGES);
    const hasShrunk = this.size < this.#saved.size;
    for (const [kept, end] of [[this.#pages, firstUnused], [this.#blocks, firstUnusedBlock]]) {
      for (const key of kept.keys()) if (key >= end) kept.delete(key);
    }
    const change = ({ pages, blocks }) => {
      for (const number of this.#changed) if (number < firstUnused) pages.put(this.#pages.get(number), number);
      if (!hasShrunk) return;
      pages.delete(IDBKeyRange.lowerBound(firstUnused));
      blocks.delete(IDBKeyRange.lowerBound(firstUnusedBlock));
    };
    try {
      await this.#write(change);
    } catch (error) {
      if (error?.name !== "QuotaExceededError" || this.size > this.#saved.size) throw error;
      await this.#transact(({ file }) => file.delete("reserve"));
      await this.#write(change);
    }
    this.#changed.clear();
    this.#hasDeleted ||= hasShrunk;
  }

  async #keepReserve() {
    const file = this.#database.transaction("file").objectStore("file");
    if (await settled(file.count("reserve"))) return;
    const reserve = new Blob([new Uint8Array(RESERVE_BYTES)]);
    await this.#transact(({ file }) => file.put(reserve, "reserve")).catch(() => {}); // Already full.
  }

  async #write(change) {
    const next = { version: this.#saved.version + 1, size: this.size };
    await this.#transact((stores) => {
      change(stores);
      stores.file.put(next, "state");
    });
    this.#saved = next;
  }

  #transact(change) {
    const transaction = this.#database.transaction(STORES, "readwrite", { durability: "strict" });
    try {
      change(Object.fromEntries(STORES.map((store) => [store, transaction.objectStore(store)])));
    } catch (error) {
      transaction.abort(); // It would commit the half that was asked for.
      throw error;
    }
    transaction.commit();
    return settled(transaction);
  }
}

// Makes `path` in Emscripten's file system read and write `file`. The journal beside it stays in
// memory: a save is whole or absent, so none is ever needed after a crash.
export function mount({ FS, ERRNO_CODES }, path, file) {
  FS.writeFile(path, "");
  const { node } = FS.lookupPath(path);
  const { getattr } = node.node_ops;
  const transfer = (method) => (_stream, heap, offset, length, position) => {
    try {
      return file[method](new Uint8Array(heap.buffer, heap.byteOffset + offset, length), position);
    } catch (error) {
      file.fault = error;
      throw new FS.ErrnoError(ERRNO_CODES.EIO);
    }
  };
  node.node_ops = {
    getattr: () => ({ ...getattr(node), size: file.size }),
    setattr(_node, { size }) {
      file.size = size ?? file.size;
    },
  };
  node.stream_ops = {
    read: transfer("read"),
    write: transfer("write"),
    llseek: (stream, offset, whence) => offset + [0, stream.position, file.size][whence],
  };
}
