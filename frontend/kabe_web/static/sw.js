// Keeps the page's own files, so that it starts with no network. Each release has its own cache.
const PREFIX = `kabe-page ${self.registration.scope} `;
const CACHE = PREFIX + {{ release | tojson }};
const ASSETS = {{ assets.values() | list | tojson }};
const PATIENCE_MS = 3000;

const at = (path) => new URL(path, self.registration.scope).href;
const pages = [at("./"), at("index.html")];
const files = [...ASSETS, "manifest.webmanifest"].map(at);

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll([new Request(pages[0], { cache: "no-cache" }), ...files]);
  await self.skipWaiting();
}

async function activate() {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await self.clients.claim();
}

// The network comes first, so that a new release shows on the very next visit.
async function page(request) {
  const kept = await caches.match(pages[0], { cacheName: CACHE, ignoreVary: true });
  const fresh = fetch(request, { cache: "no-cache" });
  if (!kept) return fresh;
  const usable = fresh.then((reply) => (reply.status >= 500 ? kept : reply), () => kept);
  return Promise.race([usable, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept))]);
}

async function file(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const url = event.request.url.split(/[?#]/)[0];
  if (pages.includes(url)) event.respondWith(page(event.request));
  else if (files.includes(url)) event.respondWith(file(event.request));
});
