// With no signal: showing the page that save-for-offline.js saved for this same person, or else their tables.
//
// A saved page is written into this window, and htmx starts only once in a window. So this module must not import it.
import { find, get } from "./dom.js";
import { showUnsentTaps } from "./unsent-taps.js";

const RETRY_MS = 2000;

/** @typedef {Map<string, Cache>} SavedPages The cache that holds each page, by URL, oldest first. */

// Other people's pages are deleted.
async function findSavedPages() {
  const phone = document.cookie.match(/(?:^|; )kept=(\w+)/)?.[1];
  /** @type {SavedPages} */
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
      pages.set(url, cache);
    }
  }
  return pages;
}

/**
 * @param {SavedPages} pages
 * @param {string} url
 */
const read = async (pages, url) => (await pages.get(url)?.match(url))?.text();

/**
 * Each table is listed once, by the page that was last driven from.
 * @param {SavedPages} pages
 */
async function listTables(pages) {
  const section = get("#kept");
  /** @type {HTMLTemplateElement} */
  const template = get("template", section);
  const listed = new Set();
  for (const url of [...pages.keys()].reverse()) {
    const { title, body } = new DOMParser().parseFromString((await read(pages, url)) ?? "", "text/html");
    const { table = "", page } = body.dataset;
    if (page !== "table" || listed.has(table)) continue;
    listed.add(table);
    const row = document.importNode(template.content, true);
    get("a", row).setAttribute("href", url);
    get("b", row).textContent = title.replace(/ · Codriver$/, "");
    get("small", row).textContent =
      `${table.slice("/t/".length)} · ${find(".heading h1", body)?.textContent ?? ""}`;
    get("[data-unsent]", row).dataset.unsent = table;
    get("ul", section).append(row);
  }
  showUnsentTaps();
  section.hidden = !listed.size;
}

async function leaveWhenServerAnswers() {
  const health = await fetch("/healthz")
    .then((response) => response.json())
    .catch(() => null);
  if (health?.status !== "ok") setTimeout(leaveWhenServerAnswers, RETRY_MS);
  // Unlike a reload this has a referrer, which tells the worker to wait for the home page however slow it is.
  else location.replace(location.pathname === "/offline" ? "/" : location.pathname + location.search);
}

async function start() {
  const pages = await findSavedPages();
  const html = await read(pages, location.origin + location.pathname + location.search);
  if (html) {
    // Only a written document runs its scripts as the page did the first time.
    document.open();
    document.write(html);
    return document.close();
  }
  await listTables(pages);
  get("#no-signal").hidden = false;
  // An iPhone shows a button as pressed only on a page that listens for touches.
  document.addEventListener("touchstart", () => {}, { passive: true });
  setTimeout(leaveWhenServerAnswers, RETRY_MS);
}

start();
