// A tap on the photo opens the same square as a tap on the drawing.

document.addEventListener("click", ({ target }) => {
  const place = target.dataset?.taps;
  if (place) document.querySelector(`[data-place="${place}"]`).click();
});
