// A tap on a part of a photo does what a tap on the link for that part does.

document.addEventListener("click", ({ target }) => {
  const place = target.closest?.("main [data-taps]")?.dataset.taps;
  if (place) document.querySelector(`[data-place="${place}"]`)?.click();
});
