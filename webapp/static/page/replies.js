// Reads what the app answers.

import { loadAssets } from "./assets.js";
import { loadPictures } from "./pictures.js";
import { request } from "./transport.js";

const TRY_LATER = [502, 503, 504];

/**
 * Gives one of {url, page}, ready to be shown; {status, refusal, arePhotosUnusable}; and {file}.
 * Rejects when it is worth asking again, with `retryAfter` in seconds if the server said when.
 */
export async function ask(options) {
  const answer = await request({ ...options, headers: { ...options.headers, "X-In-Place": "1" } });
  const { status, headers } = answer;
  if (TRY_LATER.includes(status)) {
    throw Object.assign(new Error("The server is busy."), { retryAfter: Number(headers.get("Retry-After")) });
  }
  if (headers.has("Location")) {
    const { signal, patience } = options;
    return ask({ url: new URL(headers.get("Location"), options.url).href, signal, patience });
  }
  const isPage = headers.get("Content-Type")?.startsWith("text/html");
  if (!isPage && status < 400) return { file: answer };
  const text = await answer.body.text();
  const page = new DOMParser().parseFromString(text, "text/html");
  if (!page.querySelector("main") || (options.method === "POST" && status >= 400)) {
    const refusal = (page.getElementById("refusal") ?? page.body).textContent.trim();
    return { status, refusal, arePhotosUnusable: headers.has("X-Unusable-Photos") };
  }
  await Promise.all([loadAssets(page), loadPictures(page)]);
  return { url: new URL(options.url), page };
}
