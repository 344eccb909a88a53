// Copy and Share, on the sheet that invites the other players.

import { notify } from "./page/notices.js";

document.addEventListener("click", (event) => {
  const { copy, copied, share } = event.target.closest("[data-copy], [data-share]")?.dataset ?? {};
  if (copy) {
    // `navigator.clipboard` is absent over plain HTTP, which is how phones reach this page.
    document.getElementById(copy).select();
    if (document.execCommand("copy")) notify(copied);
  } else if (share && navigator.share) {
    event.preventDefault();
    navigator.share({ url: share }).catch(() => {}); // It rejects when the player closes it.
  }
});
