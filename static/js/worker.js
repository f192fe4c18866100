// The service worker. Pages always come from the server while it answers. Otherwise they come from /offline,
// which holds nothing about anybody. The server adds OWN, the name of this release's cache, and FONT, the font's URL.
"use strict";

const PATIENCE_MS = 4000;

async function install() {
  const [cache, page] = await Promise.all([caches.open(OWN), fetch("/offline")]);
  if (!page.ok) throw new Error("no offline page");
  const files = (await page.clone().text()).match(/\/static\/[^"]+\.(css|js|svg)\?v=\w+/g);
  await cache.addAll([...new Set(files), FONT]);
  await cache.put("/offline", page);
  await skipWaiting();
}

async function takeOver() {
  for (const name of await caches.keys()) if (name.startsWith("worker ") && name !== OWN) await caches.delete(name);
  await clients.claim();
}

async function forget(path) {
  for (const name of await caches.keys()) {
    if (name.startsWith("kept ")) await (await caches.open(name)).delete(path, { ignoreSearch: true });
  }
}

async function page(request, url) {
  const offline = () => caches.match("/offline", { cacheName: OWN, ignoreVary: true });
  const answered = fetch(request).then(
    async (response) => {
      // A proxy answers for a server that is down, and its pages have no policy.
      const ours = response.headers.has("Content-Security-Policy");
      if (ours && response.status === 404) await forget(url.pathname);
      return (!ours && response.status >= 500 && (await offline())) || response;
    },
    async () => (await offline()) ?? Response.error(),
  );
  // A weak signal can hang for minutes. Giving up on it is worth while only with something to show.
  const isLaunch = url.pathname === "/" && !request.referrer;
  const isKept = isLaunch ? (await caches.keys()).some((name) => name.startsWith("kept ")) : await caches.match(url.href);
  if (!isKept) return answered;
  const tooSlow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)).then(offline);
  return Promise.race([answered, tooSlow.then((response) => response ?? answered)]);
}

// Each file's URL holds its hash, so a stored copy is always right.
async function file(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (request.method !== "GET" || url.origin !== location.origin) return;
  // Downloads and video are left to the browser, as Safari loses them on their way through a worker.
  if (request.mode === "navigate" && !url.pathname.includes(".")) event.respondWith(page(request, url));
  else if (/^\/static\/.*\.(css|js|svg|woff2)$/.test(url.pathname)) event.respondWith(file(request));
});

