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
