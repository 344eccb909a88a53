// A field larger than the screen opens on its middle, where the village usually is.

import { whenShown } from "../../static/page/shown.js";

whenShown("#field .board", (board) => {
  board.scrollTo((board.scrollWidth - board.clientWidth) / 2, (board.scrollHeight - board.clientHeight) / 2);
});
