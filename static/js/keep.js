// Over HTTPS, keeping a table's page as it now looks, so that it reloads with no signal. kept.js brings it back.
"use strict";

(() => {
  if (location.protocol !== "https:" || !navigator.serviceWorker || !window.caches) return;
  const PAGES_KEPT = 12;
  const { phone } = document.currentScript.dataset;
  const { table, release, keptAt } = document.body.dataset;
  const name = `kept ${phone} ${release}`;
  const shell = document.getElementById("old-view") && document.documentElement.cloneNode(true);
  let drawnAt = Number(keptAt) || Date.now();
  let saving = Promise.resolve();
  let isDue = false;
  let keptPart;
  // A page is kept only after its files, since it would not work without them.
  let hasFiles = Boolean(keptAt);

  async function dropAllBut(wanted) {
    for (const other of await caches.keys()) if (other.startsWith("kept ") && !other.startsWith(wanted)) await caches.delete(other);
  }

  // A page from another stage or race would log its taps there.
  async function dropOtherParts(cache, part) {
    for (const page of await cache.keys()) {
      if (page.url.includes(table) && (await cache.match(page))?.headers.get("part") !== part) await cache.delete(page);
    }
  }

  function copyOfView() {
    const view = document.getElementById("view");
    const copy = view.cloneNode(true);
    // What the turn form counts and remembers by itself while taps wait is not in its markup.
    for (const field of copy.querySelectorAll("[data-draft] input")) {
      if (field.matches("[type=radio], [type=checkbox]")) field.toggleAttribute("checked", field.checked);
      else field.setAttribute("value", field.value);
    }
    for (const dialog of copy.querySelectorAll("dialog")) dialog.removeAttribute("open");
    for (const asking of copy.querySelectorAll(".htmx-request")) asking.classList.remove("htmx-request");
    copy.querySelector("#old")?.remove();
    return copy;
  }

  async function save() {
    isDue = false;
    shell.querySelector("#view").replaceWith(copyOfView());
    shell.querySelector("body").dataset.keptAt = drawnAt;
    const cache = await caches.open(name);
    const { part } = shell.querySelector("#view").dataset;
    await cache.put(location.pathname + location.search, new Response(`<!doctype html>${shell.outerHTML}`, { headers: { part } }));
    if (part !== keptPart) await dropOtherParts(cache, part);
    keptPart = part;
  }

  function keep() {
    if (!hasFiles) return;
    // A phone with no room left just keeps nothing.
    if (!isDue) saving = saving.then(save).catch(() => {});
    isDue = true;
  }

  // The browser has these files already. Only then are an earlier release's let go.
  async function keepFiles() {
    const cache = await caches.open(name);
    const linked = [...document.querySelectorAll("script[src], [rel=stylesheet]")].map((tag) => tag.src ?? tag.href);
    const add = async (url) => (await cache.match(url, { ignoreVary: true })) ?? cache.add(url);
    await Promise.all(linked.map(add));
    hasFiles = true;
    keep();
    await saving;
    await dropAllBut(name);
    const pages = (await cache.keys()).filter(({ url }) => !url.includes("/static/"));
    for (const page of pages.slice(0, -PAGES_KEPT)) await cache.delete(page);
  }

  if (shell) {
    document.addEventListener("drawn", () => (drawnAt = Date.now()));
    for (const event of ["drawn", "previewed", "cleared", "withdrawn", "drafted", "input"]) document.addEventListener(event, keep);
  }
  if (keptAt) {
    const when = new Date(drawnAt);
    const isToday = when.toDateString() === new Date().toDateString();
    const time = when.toLocaleString(document.documentElement.lang, { ...(!isToday && { day: "numeric", month: "short" }), hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
    const notice = document.getElementById("old-view").content.firstElementChild.cloneNode(true);
    notice.textContent = notice.textContent.replace("{time}", time);
    document.getElementById("notices").prepend(notice);
    return;
  }
  // It goes when the phone's own cookie is cleared, and the kept pages are then nobody's.
  document.cookie = `kept=${phone}; path=/; max-age=31536000; samesite=lax; secure`;
  dropAllBut(`kept ${phone} `).then(shell && keepFiles).catch(() => {});
  navigator.serviceWorker.register("/worker.js").catch(() => {});
})();
