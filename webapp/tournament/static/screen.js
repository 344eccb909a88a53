// Nobody touches the big screen, so its display would go dark during a round.

import { keepAwake } from "../../static/page/awake.js";

let showing = null;

function follow() {
  if (!document.querySelector("main.big-screen")) {
    showing?.abort();
    showing = null;
  } else if (!showing) {
    showing = new AbortController();
    keepAwake(showing.signal);
  }
}

document.addEventListener("repainted", follow);
follow();
