// The browser's history. A page has one entry, and a second while a sheet is open, so that Back
// closes the sheet. Closed in any other way, the sheet leaves its entry "spare": the next sheet
// or page takes it over, and Back skips it. That way the script never has to wait for history.

let layer = history.state?.layer;
let address = new URL(location.href);

function write(how, newLayer, url) {
  const isNews = how === "pushState" || newLayer !== layer || url.href !== location.href;
  if (isNews) history[how]({ layer: newLayer }, "", url);
  [layer, address] = [newLayer, url];
}

/**
 * `behind` is the address without the sheet, if one is open. A `detour` leaves no new entry.
 * Another screen of the same page, with `isNewView`, counts as another page.
 */
export function record(url, behind, { isNewView, detour } = {}) {
  if (isNewView || url.pathname !== location.pathname) {
    const isNew = !layer && !detour;
    if (isNew) history.replaceState({ scrolled: scrollY }, "");
    write(isNew ? "pushState" : "replaceState", undefined, behind ?? url);
  }
  if (!behind) return write("replaceState", layer && "spare", url);
  if (!layer) write("replaceState", undefined, behind);
  write(layer ? "replaceState" : "pushState", "sheet", url);
}

export function onBack({ closeSheet, revisit }) {
  addEventListener("popstate", ({ state }) => {
    const left = layer;
    layer = state?.layer;
    const isUnderneath = left && !layer && location.pathname === address.pathname;
    if (!isUnderneath) return revisit(state?.scrolled ?? 0);
    if (left === "sheet") return closeSheet();
    write("replaceState", undefined, address);
    history.back();
  });
}

// The browser would scroll the page that is leaving. It does better than us after a reload.
addEventListener("pagehide", () => (history.scrollRestoration = "auto"));
addEventListener("pageshow", () => (history.scrollRestoration = "manual"));
