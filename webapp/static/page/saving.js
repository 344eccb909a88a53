// Hands a file to the player: as a download, or through the share sheet where downloads fail.

export function saveFile(blob, name) {
  const shared = { files: [new File([blob], name, { type: blob.type.split(";")[0] })] };
  // In an iPhone's home-screen app, a download does nothing or opens a preview with no way back.
  if (navigator.standalone && navigator.canShare?.(shared)) return share(shared);
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// The share sheet opens only within seconds of a tap, so a slow file needs a second tap.
async function share(shared) {
  try {
    await navigator.share(shared);
  } catch (error) {
    if (error.name === "AbortError") return;
    const offer = document.getElementById("ready-file").content.firstElementChild.cloneNode(true);
    offer.querySelector("b").textContent = shared.files[0].name;
    offer.addEventListener("click", ({ target }) => {
      if (target.closest("button")) offer.remove();
      if (target.closest("[data-save]")) share(shared);
    });
    document.getElementById("notices").append(offer);
  }
}
