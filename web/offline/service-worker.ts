// Serves the page from a cache, so that it works offline. Each build has a cache of its own.

/** Written in by the build. The deferred files are Reversi's weights, which are large. */
declare const BUILD: { version: string; core: string[]; deferred: string[] };

const worker = self as unknown as ServiceWorkerGlobalScope;
// Other pages may share the origin, as they do on GitHub Pages.
const PREFIX = `flipfive ${worker.registration.scope} `;
const CACHE = PREFIX + BUILD.version;
const ASSETS = `${worker.registration.scope}assets/`;

/** An asset's name has its hash, so any build's copy will do. Other files must be this build's. */
function cached(url: string): Promise<Response | undefined> {
  const cacheName = url.startsWith(ASSETS) ? undefined : CACHE;
  return caches.match(url, { cacheName, ignoreVary: true });
}

/** The file from a cache, or else from the network. Either way this build's cache gets it. */
async function keep(file: string): Promise<Response> {
  const url = new URL(file, worker.registration.scope).href;
  const cache = await caches.open(CACHE);
  const own = await cache.match(url, { ignoreVary: true });
  if (own) return own;
  const mode = url.startsWith(ASSETS) ? "default" : "no-cache";
  const response = (await cached(url)) ?? (await fetch(url, { cache: mode }));
  if (!response.ok) throw new Error(`${file}: ${response.status}`);
  // A browser refuses a redirected answer for a page, and some hosts redirect index.html.
  await cache.put(url, new Response(response.clone().body, response));
  return response;
}

async function install(): Promise<void> {
  // An update takes everything at once, so that what worked offline still does.
  const files = worker.registration.active ? [...BUILD.core, ...BUILD.deferred] : BUILD.core;
  await Promise.all(files.map(keep));
}

async function activate(): Promise<void> {
  // The build before this one stays, for the tabs that still run it.
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function answer(request: Request, file: string): Promise<Response> {
  const url = new URL(file, worker.registration.scope).href;
  const response = await cached(url);
  if (response) return response;
  return BUILD.deferred.includes(file) ? keep(file).catch(() => fetch(request)) : fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));

worker.addEventListener("message", (event) => {
  if (event.data === "update") event.waitUntil(worker.skipWaiting());
  if (event.data !== "fetch-deferred") return;
  const kept = Promise.all(BUILD.deferred.map(keep));
  event.waitUntil(kept.then(() => event.source?.postMessage("ready")));
});

worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname;
  if (event.request.method !== "GET" || !url.startsWith(worker.registration.scope)) return;
  const file = url.slice(worker.registration.scope.length) || "index.html";
  event.respondWith(answer(event.request, file));
});
