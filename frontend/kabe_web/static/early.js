// What must happen before the first paint and before Brython, and so cannot be Python.

try {
  document.documentElement.dataset.theme = JSON.parse(localStorage.getItem("kabe:theme")).value;
} catch {
  // No theme chosen, or no storage: the stylesheet follows the system.
}

// The language is the first of these that Kabe has: the address's, the player's, and the browser's.
{
  const root = document.documentElement, scripts = { ...document.currentScript.dataset };
  const wishes = [new URLSearchParams(location.search).get("lang")];
  try {
    wishes.push(JSON.parse(localStorage.getItem("kabe:language")).value);
  } catch {
    // No language chosen, or no storage.
  }
  const codes = [...wishes, ...navigator.languages].map((wish) => String(wish).toLowerCase().split("-")[0]);
  const language = codes.find((code) => Object.hasOwn(scripts, code)) ?? root.lang;
  // The English markup is hidden until the language's script replaces it.
  root.toggleAttribute("data-translating", language !== root.lang);
  root.lang = language;
  window.kabeTranslate = (markup) => {
    document.body.innerHTML = markup;
    root.removeAttribute("data-translating");
  };
  // Only a script that the parser meets can be deferred, and so run after the markup and before the app.
  document.write(`<script defer src="${scripts[language]}"></script>`);
}

// A frame at /embed/KIND/CODE names its puzzle in its path, where the page expects it after the #.
if (document.documentElement.hasAttribute("data-embed") && !location.hash) {
  const [, puzzle] = location.pathname.match(/\/embed\/([^/]+\/[^/]+)$/) ?? [, "play"];
  history.replaceState(null, "", `#/${puzzle}`);
}

document.documentElement.toggleAttribute("data-bound-for-home", location.hash.length <= "#/".length);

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
  document.documentElement.removeAttribute("data-translating");
  if (!window.kabeBooted) document.getElementById("start-failed").hidden = false;
});
