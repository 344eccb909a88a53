// Runs before the page is drawn, in words that even an old browser knows, so that it can be told so.

(function () {
  var root = document.currentScript.src.replace(/phone\/first\.js$/, "");
  var rootPath = root.replace(/^\w+:\/\/[^/]*/, "");

  // A function that uses a vector instruction, and one that uses exceptions.
  var HEADER = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0];
  var SAMPLES = [[10, 9, 1, 7, 0, 65, 0, 253, 15, 26, 11], [10, 8, 1, 6, 0, 6, 64, 25, 11, 11]];

  function isModern() {
    return (
      window.WebAssembly && window.OffscreenCanvas && window.DecompressionStream && window.HTMLDialogElement &&
      SAMPLES.every(function (code) {
        return WebAssembly.validate(new Uint8Array(HEADER.concat(code)));
      })
    );
  }

  if (!isModern()) window.UNFIT = "old";
  else if (!window.isSecureContext || location.protocol === "file:") window.UNFIT = "insecure";
  else if (!navigator.serviceWorker || !navigator.locks || !window.indexedDB) window.UNFIT = "storage";

  // On a first visit the host has sent index.html, whatever the language.
  var spoken = (navigator.languages || []).map(function (tag) {
    return tag.toLowerCase().split(/[-_]/)[0];
  });
  var language = spoken.filter(function (tag) {
    return RELEASE.languages.indexOf(tag) >= 0;
  })[0];
  var name = location.pathname.slice(rootPath.length);
  if (language && language !== document.documentElement.lang && (name === "" || name === "index.html")) {
    if (!navigator.serviceWorker || !navigator.serviceWorker.controller) location.replace(root + "index." + language + ".html");
  } else if (/^index.*\.html$/.test(name) && !window.UNFIT) {
    history.replaceState(null, "", root);
  }

  // This comes before any module runs. The site's path is unknown when it is built, and the
  // address changes as the player moves about, so the page's relative links are fixed now.
  document.addEventListener("readystatechange", function () {
    if (document.readyState !== "interactive") return;
    [].forEach.call(document.querySelectorAll("*"), function (element) {
      [].forEach.call(element.attributes, function (attribute) {
        if (attribute.value.slice(0, 2) === "./") attribute.value = rootPath + attribute.value.slice(2);
      });
    });
    if (window.UNFIT) {
      var line = document.getElementById("phone-status");
      line.setAttribute("data-state", window.UNFIT);
      line.querySelector("p").textContent = line.getAttribute("data-" + window.UNFIT);
    }
  });
})();
