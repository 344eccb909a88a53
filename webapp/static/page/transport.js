// The one way out of the page. Requests go over HTTP, unless the page names another host:
// <meta name="transport" content="MODULE">, whose module exports a `request` like this one's.

import * as http from "./http.js";
import { saveFile } from "./saving.js";

export { saveFile };

const hostModule = document.querySelector("meta[name=transport]")?.content;
const host = hostModule && import(new URL(hostModule, location.href));

/** Whether the browser can load the app's addresses by itself. */
export const isDirect = !host;

/** The app's path, which names whatever it keeps in the browser. */
export const root = new URL("../../", import.meta.url).pathname;

/**
 * Takes {url, method, headers, body, signal, onProgress}, and gives {status, headers, body: Blob}.
 * Rejects when there is no answer. An error with a `notice` will not pass by trying again.
 */
export async function request({ url, method = "GET", headers = {}, ...rest }) {
  const options = { ...rest, method, headers, url: new URL(url, location.href).href };
  if (isDirect) return http.request(options);
  return (await host).request(options);
}

export async function download(url) {
  const answer = await request({ url });
  if (answer.status !== 200) throw new Error(`${url} answered ${answer.status}.`);
  saveAnswer(answer);
}

export function saveAnswer({ headers, body }) {
  const name = /filename="?([^";]+)/.exec(headers.get("Content-Disposition") ?? "")?.[1];
  saveFile(body, name ?? "");
}
