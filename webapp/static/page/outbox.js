// Where unanswered taps wait out a reload: photos in IndexedDB, the rest in the tab's own storage.
// Both exist over plain HTTP. Where one is missing or full, the taps just wait in memory.

import { filesOf } from "./taps.js";
import { root } from "./transport.js";

const NAME = `kingdomino-outbox:${root}`;
const LONGEST_WAIT_MS = 3000;

export function keepTaps(taps) {
  try {
    sessionStorage.setItem(NAME, JSON.stringify(taps.filter((tap) => tap.key && !filesOf(tap).length)));
  } catch {
    // Storage is off.
  }
}

export function keptTaps() {
  try {
    return JSON.parse(sessionStorage.getItem(NAME)) ?? [];
  } catch {
    return [];
  }
}

/** As bytes, because Safari's private windows refuse files, and a camera's file may not last. */
export const keepPhotos = (tap) =>
  inTurn(async () => {
    const chosen = [];
    for (const [name, value] of tap.chosen) {
      const isFile = value instanceof File;
      chosen.push([name, isFile ? { name: value.name, type: value.type, bytes: await value.arrayBuffer() } : value]);
    }
    return transact((photos) => photos.put({ ...tap, chosen }));
  });

/** Resolves once every photo so far would outlast a reload. */
export const allKept = () => inTurn(() => {});

export const dropPhotos = ({ key }) => inTurn(() => transact((photos) => photos.delete(key)));

/** Oldest first. */
export async function keptPhotos() {
  const file = ({ bytes, name, type }) => new File([bytes], name, { type });
  const taps = (await transact((photos) => photos.getAll()).catch(() => null)) ?? [];
  return taps
    .map((tap) => ({ ...tap, chosen: tap.chosen.map(([name, value]) => [name, value.bytes ? file(value) : value]) }))
    .sort((one, other) => one.taken - other.taken);
}

let latest = Promise.resolve();

// A database that hangs or fails must not keep the photo from being sent.
function inTurn(job) {
  latest = latest.then(job).catch(() => {});
  return Promise.race([latest, new Promise((done) => setTimeout(done, LONGEST_WAIT_MS))]);
}

function transact(operation) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(NAME, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("photos", { keyPath: "key" });
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => resolve(opening.result);
  }).then(
    (database) =>
      new Promise((resolve, reject) => {
        const transaction = database.transaction("photos", "readwrite");
        const request = operation(transaction.objectStore("photos"));
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = () => reject(transaction.error);
        database.close(); // Once the transaction has ended.
      }),
  );
}
