// Requests to the server. XMLHttpRequest, because fetch cannot report how much has been sent.

import { shrink } from "./shrink.js";

const shrunk = new WeakMap();

/** It gives up after `patience` milliseconds in which nothing has moved. */
export async function request({ method, url, headers, body, signal, onProgress, patience = 30_000 }) {
  const sent = body && (await withSmallPhotos(body));
  return new Promise((resolve, reject) => {
    const exchange = new XMLHttpRequest();
    const abort = () => exchange.abort();
    let timer;
    const wait = () => {
      clearTimeout(timer);
      timer = setTimeout(abort, patience);
    };
    exchange.open(method, url);
    exchange.responseType = "blob";
    for (const [name, value] of Object.entries(headers)) exchange.setRequestHeader(name, value);
    exchange.onprogress = wait;
    exchange.upload.onprogress = ({ loaded, total }) => {
      wait();
      if (total) onProgress?.(loaded / total);
    };
    exchange.onloadend = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
      if (!exchange.status) return reject(new Error(`${url} did not answer.`));
      resolve({ status: exchange.status, headers: headersOf(exchange), body: exchange.response ?? new Blob() });
    };
    signal?.addEventListener("abort", abort);
    exchange.send(sent);
    wait();
    if (signal?.aborted) abort();
  });
}

function headersOf(exchange) {
  const lines = exchange.getAllResponseHeaders().matchAll(/^([^:\r\n]+): (.*)$/gm);
  return new Headers([...lines].map(([, name, value]) => [name, value]));
}

async function withSmallPhotos(body) {
  const smaller = new FormData();
  for (const [name, value] of body) {
    const isPhoto = name === "photo" && value instanceof File;
    if (isPhoto && !shrunk.has(value)) shrunk.set(value, shrink(value));
    smaller.append(name, isPhoto ? await shrunk.get(value) : value);
  }
  return smaller;
}
