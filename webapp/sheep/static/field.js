// A field larger than the screen opens on its middle, where the village usually is.

const board = document.querySelector("#field .board");
board?.scrollTo((board.scrollWidth - board.clientWidth) / 2, (board.scrollHeight - board.clientHeight) / 2);
