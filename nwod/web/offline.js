// The service worker: the network's copy while there is one, and the kept copy when there is not.
const { edition, files } = self.site;
// Other sites may share this host, and its caches.
const PREFIX = `nwod ${self.registration.scope} `;
// A weak signal is worse than none.
const PATIENCE_MS = 2500;

async function keepEverything() {
  const cache = await caches.open(PREFIX + edition);
  await cache.addAll(files.map((file) => new Request(file, { cache: "no-cache" })));
  await self.skipWaiting();
}

async function dropOtherEditions() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== PREFIX + edition) await caches.delete(name);
  }
  await self.clients.claim();
}

async function answer(request) {
  const path = new URL(request.url).pathname.replace(/\/$/, "/index.html");
  const cache = await caches.open(PREFIX + edition);
  // Some hosts drop the ".html".
  const kept = (await cache.match(path)) ?? (await cache.match(`${path}.html`));
  if (!kept) return fetch(request);
  const fresh = fetch(request.url, { cache: "no-cache", redirect: request.redirect });
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh, late]).catch(() => null);
  // A copy of it, since a browser refuses a page that was redirected as it was kept.
  return response && response.status < 500 ? response : new Response(kept.body, kept);
}

self.addEventListener("install", (event) => event.waitUntil(keepEverything()));
self.addEventListener("activate", (event) => event.waitUntil(dropOtherEditions()));
self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(self.registration.scope))
    event.respondWith(answer(event.request));
});
