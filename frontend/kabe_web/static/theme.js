// Runs before the first paint, which Python cannot, so that a chosen theme never flashes.
try {
  document.documentElement.dataset.theme = JSON.parse(localStorage.getItem("kabe:theme")).value;
} catch {
  // Nothing chosen, or no storage: the stylesheet follows the system.
}
