// The build puts this inside each page, since a first visit may be cut before any other file arrives.
// It is in words that even an old browser knows.

(function () {
  var RETRY_MS = 3000;
  var STALLED_MS = 12000;
  var sentences = document.currentScript.dataset;
  var address = location.href;

  // On a first visit the host has sent index.html, whatever the language.
  function language() {
    var spoken = (navigator.languages || []).map(function (tag) {
      return tag.toLowerCase().split(/[-_]/)[0];
    });
    return spoken.filter(function (tag) { return sentences[tag]; })[0] || document.documentElement.lang;
  }

  // The page may have no styles and no working buttons, so this takes its place.
  function showCut() {
    var cover = document.createElement("p");
    cover.id = "cut";
    cover.lang = language();
    cover.setAttribute("role", "alert");
    cover.textContent = sentences[cover.lang];
    cover.style.cssText = "max-width: 22em; margin: 35vh auto 0; padding: 0 24px; font: 1.15rem/1.4 system-ui, sans-serif; text-align: center";
    document.documentElement.appendChild(cover);
    if (document.body) document.body.style.display = "none";
  }

  function reloadWhenOnline() {
    if (window.IS_CUT) return;
    window.IS_CUT = true;
    showCut();
    document.addEventListener("readystatechange", function () {
      if (document.body) document.body.style.display = "none";
    });
    setInterval(function () {
      fetch(address, { cache: "no-store" }).then(function (answer) { return answer.ok && answer.text(); }).then(function (page) {
        if (page) location.reload();
      }, function () {});
    }, RETRY_MS);
  }

  addEventListener("error", function (event) {
    var isNeeded = event.target.tagName === "SCRIPT" || event.target.rel === "stylesheet";
    if (isNeeded && document.readyState !== "complete") reloadWhenOnline();
  }, true);
  // The page itself may have been cut short.
  document.addEventListener("readystatechange", function () {
    if (!document.getElementById("page-end")) reloadWhenOnline();
  });
  // Chromium then tells nothing, and draws nothing until the document is replaced.
  setTimeout(function () {
    if (document.readyState !== "loading") return;
    var blank = "<!doctype html><html lang=" + document.documentElement.lang + '><meta name="viewport" content="width=device-width">';
    stop();
    document.open();
    document.write(blank);
    document.close();
    if (window.IS_CUT) showCut();
    else reloadWhenOnline();
  }, STALLED_MS);
})();
