// What must happen before the first paint and before Brython, and so cannot be Python.

try {
  document.documentElement.dataset.theme = JSON.parse(localStorage.getItem("kabe:theme")).value;
} catch {
  // No theme chosen, or no storage: the stylesheet follows the system.
}

// Where storage is blocked, some browsers throw at the mere mention of IndexedDB, which Brython makes.
try {
  window.indexedDB;
} catch {
  Object.defineProperty(window, "indexedDB", { value: undefined });
}

// Brython hands the browser's language to Intl, which throws on the "C" or "en-US@posix" of some systems.
try {
  Intl.getCanonicalLocales(navigator.language);
} catch {
  Object.defineProperty(navigator, "language", { value: document.documentElement.lang });
}

// By this event every deferred script has run, or has failed to load, to parse or to finish.
document.addEventListener("DOMContentLoaded", () => {
  if (!window.kabeBooted) document.getElementById("start-failed").hidden = false;
});
