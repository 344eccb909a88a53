// Runs before the page is drawn, in words that even an old browser knows, so that it can be told so.

(function () {
  var root = document.currentScript.src.replace(/phone\/first\.js$/, "");
  var rootPath = root.replace(/^\w+:\/\/[^/]*/, "");

  // A function that uses a vector instruction, and one that uses exceptions.
  var HEADER = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0];
  var SAMPLES = [[10, 9, 1, 7, 0, 65, 0, 253, 15, 26, 11], [10, 8, 1, 6, 0, 6, 64, 25, 11, 11]];

  // The two selectors mark the oldest browsers that work: iOS 16.5, Chrome 112 and Firefox 121.
  function isModern() {
    return (
      window.WebAssembly && window.OffscreenCanvas && window.HTMLDialogElement &&
      CSS.supports("selector(:has(*))") && CSS.supports("selector(&)") &&
      SAMPLES.every(function (code) {
        return WebAssembly.validate(new Uint8Array(HEADER.concat(code)));
      })
    );
  }

  // The page's hook for it is at the foot, which a small screen does not show.
  function raiseStatus() {
    var line = document.getElementById("phone-status");
    document.body.insertBefore(line, document.querySelector("main"));
    if (!window.UNFIT) return;
    line.setAttribute("data-state", window.UNFIT);
    line.querySelector("p").textContent = line.getAttribute("data-" + window.UNFIT);
  }

  window.UNFIT = null;
  if (!isModern()) window.UNFIT = "old";
  else if (!window.isSecureContext || location.protocol === "file:") window.UNFIT = "insecure";
  else if (!navigator.serviceWorker || !navigator.locks || !window.indexedDB) window.UNFIT = "storage";

  // An update reloads the page, so it is taken only before the player's first touch.
  ["pointerdown", "keydown", "click"].forEach(function (type) {
    addEventListener(type, function () { window.IS_IN_USE = true; }, true);
  });

  // On a first visit the host has sent index.html, whatever the language.
  var spoken = (navigator.languages || []).map(function (tag) {
    return tag.toLowerCase().split(/[-_]/)[0];
  });
  var language = spoken.filter(function (tag) {
    return window.RELEASE && RELEASE.languages.indexOf(tag) >= 0;
  })[0];
  var wanted;
  var name = location.pathname.slice(rootPath.length);
  if (language && language !== document.documentElement.lang && (name === "" || name === "index.html")) {
    if (!navigator.serviceWorker || !navigator.serviceWorker.controller) location.replace(root + "index." + language + ".html" + location.hash);
  } else if (/^(index.*\.html)?$/.test(name)) {
    // 404.html sends a game's address here in the fragment.
    wanted = root + (location.hash.slice(0, 2) === "#/" ? location.hash.slice(2) : "");
  }

  // This comes before any module runs. The site's path is unknown when it is built, and the
  // address changes as the player moves about, so the page's relative links are fixed now.
  document.addEventListener("readystatechange", function () {
    if (document.readyState !== "interactive" || window.IS_CUT) return;
    [].forEach.call(document.querySelectorAll("*"), function (element) {
      [].forEach.call(element.attributes, function (attribute) {
        if (attribute.value.slice(0, 2) === "./") attribute.value = rootPath + attribute.value.slice(2);
      });
    });
    raiseStatus();
    if (wanted && !window.UNFIT) history.replaceState(null, "", wanted);
  });
})();
