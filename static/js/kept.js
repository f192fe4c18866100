// With no signal: the page that keep.js kept for this same person, or else a list of their tables.
"use strict";

(async () => {
  const RETRY_MS = 2000;
  const phone = document.cookie.match(/(?:^|; )kept=(\w+)/)?.[1];
  const pages = new Map();
  for (const name of await (window.caches?.keys() ?? [])) {
    if (!name.startsWith("kept ")) continue;
    if (!name.startsWith(`kept ${phone} `)) {
      await caches.delete(name);
      continue;
    }
    const cache = await caches.open(name);
    for (const { url } of await cache.keys()) {
      if (url.includes("/static/")) continue;
      pages.delete(url);
      pages.set(url, async () => (await cache.match(url)).text());
    }
  }

  const here = pages.get(location.origin + location.pathname + location.search);
  if (here) {
    const html = await here();
    // Only a written document runs its scripts in their order, as the page did the first time.
    document.open();
    document.write(html);
    return document.close();
  }

  // Each table is listed once, by the view that was last driven from.
  const section = document.getElementById("kept");
  const listed = new Set();
  for (const [url, read] of [...pages].reverse()) {
    const { title, body } = new DOMParser().parseFromString(await read(), "text/html");
    const { table, page } = body.dataset;
    if (page !== "table" || listed.has(table)) continue;
    listed.add(table);
    const row = section.querySelector("template").content.cloneNode(true);
    row.querySelector("a").href = url;
    row.querySelector("b").textContent = title.replace(/ · Codriver$/, "");
    row.querySelector("small").textContent = `${table.slice(3)} · ${body.querySelector(".heading h1")?.textContent ?? ""}`;
    row.querySelector("[data-unsent]").dataset.unsent = table;
    section.querySelector("ul").append(row);
  }
  showUnsent();
  section.hidden = !listed.size;
  document.getElementById("no-signal").hidden = false;

  async function retry() {
    const answer = await fetch("/healthz").then((response) => response.json(), () => {}).catch(() => {});
    if (answer?.status !== "ok") setTimeout(retry, RETRY_MS);
    // Unlike a reload this has a referrer, which tells the worker to wait for the home page however slow it is.
    else location.replace(location.pathname === "/offline" ? "/" : location.pathname + location.search);
  }
  setTimeout(retry, RETRY_MS);
})();
