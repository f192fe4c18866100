// The service worker. Pages come from the server while it answers. Otherwise they come from /offline, which holds
// nothing about anybody. This is a classic script, as not every browser can run a module as a service worker.
// The server adds OWN, the name of this release's cache, and FONT, the font's URL.
"use strict";

const PATIENCE_MS = 4000;
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const offlinePage = () => caches.match("/offline", { cacheName: OWN, ignoreVary: true });
const savedPageCaches = async () => (await caches.keys()).filter((name) => name.startsWith("kept "));

async function install() {
  const [cache, page] = await Promise.all([caches.open(OWN), fetch("/offline")]);
  if (!page.ok) throw new Error("no offline page");
  const files = (await page.clone().text()).match(/\/static\/[^"]+\.(css|js|svg)\?v=\w+/g);
  await cache.addAll([...new Set(files), FONT]);
  await cache.put("/offline", page);
  await worker.skipWaiting();
}

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith("worker ") && name !== OWN) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {string} path */
async function deleteSavedPage(path) {
  for (const name of await savedPageCaches())
    await (await caches.open(name)).delete(path, { ignoreSearch: true });
}

/**
 * @param {Request} request
 * @param {URL} url
 */
async function servePage(request, url) {
  const answered = fetch(request).then(
    async (response) => {
      // A proxy answers for a server that is down, and its pages have no policy.
      const isOurs = response.headers.has("Content-Security-Policy");
      if (isOurs && response.status === 404) await deleteSavedPage(url.pathname);
      return (!isOurs && response.status >= 500 && (await offlinePage())) || response;
    },
    async () => (await offlinePage()) ?? Response.error(),
  );
  // A weak signal can hang for minutes. Giving up on it is worth while only with something to show.
  const isLaunch = url.pathname === "/" && !request.referrer;
  const isSaved = isLaunch ? (await savedPageCaches()).length > 0 : await caches.match(url.href);
  if (!isSaved) return answered;
  const tooSlow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)).then(offlinePage);
  return Promise.race([answered, tooSlow.then((response) => response ?? answered)]);
}

/**
 * Each file's URL holds its hash, so a stored copy is always right.
 * @param {Request} request
 */
async function serveFile(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (request.method !== "GET" || url.origin !== location.origin) return;
  // Downloads and video are left to the browser, as Safari loses them on their way through a worker.
  if (request.mode === "navigate" && !url.pathname.includes(".")) event.respondWith(servePage(request, url));
  else if (/^\/static\/.*\.(css|js|svg|woff2)$/.test(url.pathname)) event.respondWith(serveFile(request));
});
