// Over HTTPS, saving a table's page as it now looks, so that it reloads with no signal.
// worker.js then serves /offline, where offline-page.js brings the saved page back.
import { all, find, get, inputs } from "./dom.js";
import { previewed } from "./forms.js";
import { drawn, editedLocally, untouchedPage, view } from "./view.js";

const MOST_PAGES = 12;
const { table = "", release, keptAt } = document.body.dataset;
const phone = find("meta[name=phone]")?.getAttribute("content");
const cacheName = `kept ${phone} ${release}`;
let drawnAt = Number(keptAt) || Date.now();
let saving = Promise.resolve();
let isSaveDue = false;
/** @type {string | undefined} */
let savedPart;
// A page is saved only after its files, since it would not work without them.
let hasFiles = Boolean(keptAt);

// A phone with no room left just saves nothing.
const ignoreFailure = () => {};

/** @param {string} prefix */
async function deleteCachesExcept(prefix) {
  for (const name of await caches.keys()) {
    if (name.startsWith("kept ") && !name.startsWith(prefix)) await caches.delete(name);
  }
}

/**
 * A page from another stage or race would log its taps there.
 * @param {Cache} cache
 * @param {string} part
 */
async function deleteOtherParts(cache, part) {
  for (const page of await cache.keys()) {
    if (!page.url.includes(table)) continue;
    if ((await cache.match(page))?.headers.get("part") !== part) await cache.delete(page);
  }
}

function copyOfView() {
  const copy = /** @type {HTMLElement} */ (view().cloneNode(true));
  // What the turn form counts and remembers by itself while taps wait is not in its markup.
  for (const field of inputs("[data-draft] input", copy)) {
    if (field.matches("[type=radio], [type=checkbox]")) field.toggleAttribute("checked", field.checked);
    else field.setAttribute("value", field.value);
  }
  for (const dialog of all("dialog", copy)) dialog.removeAttribute("open");
  for (const busy of all(".htmx-request, .is-changed", copy))
    busy.classList.remove("htmx-request", "is-changed");
  find("#old", copy)?.remove();
  return copy;
}

/** @param {HTMLElement} page */
async function savePage(page) {
  isSaveDue = false;
  get("#view", page).replaceWith(copyOfView());
  get("body", page).dataset.keptAt = String(drawnAt);
  const cache = await caches.open(cacheName);
  const { part = "" } = get("#view", page).dataset;
  const response = new Response(`<!doctype html>${page.outerHTML}`, { headers: { part } });
  await cache.put(location.pathname + location.search, response);
  if (part !== savedPart) await deleteOtherParts(cache, part);
  savedPart = part;
}

function saveSoon() {
  const page = untouchedPage;
  if (!page || !hasFiles || isSaveDue) return;
  isSaveDue = true;
  saving = saving.then(() => savePage(page)).catch(ignoreFailure);
}

/**
 * A first visit's page carries its styles. A saved page is shown inside /offline, which allows only links to them.
 * @param {HTMLElement} page
 */
function linkStyleSheets(page) {
  /** @type {HTMLTemplateElement | null} */
  const links = find("#style-sheets", page);
  if (links) get("style", page).replaceWith(links.content);
  page.classList.remove("first-visit");
}

/**
 * An earlier release's files are deleted only once this page's are saved.
 * @param {HTMLElement} page
 */
async function saveFilesAndPage(page) {
  const cache = await caches.open(cacheName);
  linkStyleSheets(page);
  const tags = all("script[src], [rel=stylesheet]", page);
  const urls = tags.map((tag) => tag.getAttribute("src") ?? tag.getAttribute("href") ?? "");
  await Promise.all(
    urls.map(async (url) => (await cache.match(url, { ignoreVary: true })) ?? cache.add(url)),
  );
  hasFiles = true;
  saveSoon();
  await saving;
  await deleteCachesExcept(cacheName);
  const pages = (await cache.keys()).filter(({ url }) => !url.includes("/static/"));
  for (const oldest of pages.slice(0, -MOST_PAGES)) await cache.delete(oldest);
}

function start() {
  drawn.listen(() => (drawnAt = Date.now()));
  for (const hook of [drawn, previewed, editedLocally]) hook.listen(saveSoon);
  document.addEventListener("input", saveSoon);
  if (keptAt) return;
  // This cookie goes when the phone's own cookie is cleared, and the saved pages are then nobody's.
  document.cookie = `kept=${phone}; path=/; max-age=31536000; samesite=lax; secure`;
  deleteCachesExcept(`kept ${phone} `)
    .then(() => untouchedPage && saveFilesAndPage(untouchedPage))
    .catch(ignoreFailure);
  navigator.serviceWorker.register("/worker.js").catch(ignoreFailure);
}

if (location.protocol === "https:" && navigator.serviceWorker && window.caches) start();
