// A club's pages: tapping in a result, and keeping a page up to date. No scoring is here.
"use strict";

(() => {
  const REFRESH_MS = 2000;
  const REPLY_MS = 4000;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const within = (text, id) => new DOMParser().parseFromString(text, "text/html").getElementById(id);

  function soon() {
    const asking = new AbortController();
    setTimeout(() => asking.abort(), REPLY_MS);
    return asking.signal;
  }

  function sayOffline(form) {
    for (const old of all("[data-offline]")) old.remove();
    const note = document.getElementById("offline").content.firstElementChild.cloneNode(true);
    const footer = form.querySelector(".footer");
    if (footer) footer.prepend(note);
    else form.after(note);
    note.scrollIntoView({ block: "nearest" });
  }

  document.addEventListener("unreached", ({ target }) => sayOffline(target));

  // A post that finds no server would leave the page, and all that was entered with it.
  let reached = null;
  document.addEventListener("submit", async (event) => {
    const { target: form, submitter } = event;
    if (form.method !== "post" || form === reached || form.id === "upload") return;
    event.preventDefault();
    if (form.querySelector("#newcomer")) addNewcomer();
    const answered = await fetch("/healthz", { signal: soon() }).then((reply) => reply.ok, () => false);
    if (!answered) return sayOffline(form);
    reached = form;
    keep(null);
    if (submitter) submitter.click();
    else form.submit();
    reached = null;
  });

  const tiles = document.getElementById("tiles");
  const placeOf = (tile) => tile.querySelector("[name=_place]");
  const numberOf = (tile) => parseInt(placeOf(tile).value, 10) || 0;
  const placed = () => [...tiles.children].filter((tile) => placeOf(tile).value.trim());

  function showOrder() {
    const order = placed().sort((one, other) => (numberOf(one) || 999) - (numberOf(other) || 999));
    for (const tile of tiles.children) {
      tile.classList.toggle("placed", order.includes(tile));
      tile.firstElementChild.setAttribute("aria-pressed", order.includes(tile));
    }
    const line = document.getElementById("order");
    line.textContent = order.map((tile) => `${placeOf(tile).value} ${tile.firstElementChild.textContent}`).join(" · ");
    line.scrollLeft = line.scrollWidth;
    const fields = ["date", "title", "game", "_game"].map((name) => [name, line.closest("form").elements[name].value]);
    keep({ ...Object.fromEntries(fields), places: order.map((tile) => [tile.firstElementChild.textContent, placeOf(tile).value]) });
  }

  function tapTile(tile) {
    const { _next: next } = placeOf(tile).form.elements;
    const numbers = placed().map(numberOf).filter(Boolean);
    const last = Math.max(0, ...numbers);
    const own = numberOf(tile);
    if (placeOf(tile).value.trim()) {
      placeOf(tile).value = "";
      for (const other of placed()) if (own && numberOf(other) > own) placeOf(other).value = numberOf(other) - 1;
    } else if (next.value === "out") {
      placeOf(tile).value = tiles.dataset.dnf;
    } else {
      const free = last + numbers.filter((number) => number === last).length;
      placeOf(tile).value = (next.value === "level" ? last : free) || 1;
      next.value = "next";
    }
    showOrder();
  }

  function tileOf(name) {
    let tile = [...tiles.children].find((one) => one.firstElementChild.textContent.toLowerCase() === name.toLowerCase());
    if (!tile) {
      tile = tiles.appendChild(document.getElementById("tile").content.firstElementChild.cloneNode(true));
      tile.firstElementChild.textContent = tile.querySelector("[name=_name]").value = name;
      placeOf(tile).setAttribute("aria-label", placeOf(tile).getAttribute("aria-label") + name);
    }
    return tile;
  }

  function addNewcomer() {
    const field = document.querySelector("#newcomer input");
    const tile = field.value.trim() && tileOf(field.value.trim());
    field.value = "";
    if (tile && !placeOf(tile).value) tapTile(tile);
  }

  // A new result outlasts a reload, by its names. A browser would put the places back by their rows, which move.
  const draft = document.querySelector("form[data-kept]");
  const draftKey = location.pathname + location.search;
  function keep(entered) {
    try {
      if (draft) sessionStorage[draftKey] = JSON.stringify(entered?.places.length ? entered : null);
    } catch {}
  }

  try {
    const { places = [], ...fields } = (draft && JSON.parse(sessionStorage[draftKey])) ?? {};
    for (const [name, place] of places) placeOf(tileOf(name)).value = place;
    for (const [name, value] of Object.entries(fields)) draft.elements[name].value = value;
    if (fields._game) draft.querySelector("details").open = true;
  } catch {}
  if (tiles) showOrder();

  tiles?.addEventListener("click", (event) => event.target.matches("[data-place]") && tapTile(event.target.parentElement));
  tiles?.closest("form").addEventListener("input", showOrder);
  document.querySelector("[data-newcomer]")?.addEventListener("click", addNewcomer);
  // Enter would save a result that is half tapped in.
  tiles?.closest("form").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    if (event.target.closest("#newcomer")) addNewcomer();
    else event.target.blur();
  });

  const ticked = document.getElementById("ticked");
  const typedIn = () => ticked.closest("form").elements.new.value.split(",").filter((name) => name.trim());
  const showTicked = () => (ticked.textContent = `${ticked.dataset.words} ${all("#came :checked").length + typedIn().length}`);
  ticked?.closest("form").addEventListener("input", showTicked);
  if (ticked) showTicked();

  // A page that Back brings out of the browser's memory shows a form that is already saved, or old standings.
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  // A typed game and a tapped one exclude each other.
  document.querySelector("[data-games]")?.addEventListener("input", ({ target, currentTarget }) => {
    if (target.type === "radio") currentTarget.querySelector("[name=_game]").value = "";
    else for (const key of currentTarget.querySelectorAll("[type=radio]")) key.checked = !target.value && key.defaultChecked;
  });

  async function refresh() {
    const part = document.querySelector("[data-refresh]");
    if (!part) return;
    try {
      const asked = { headers: { "HX-Request": "true" }, signal: soon() };
      const reply = !document.hidden && (await fetch(part.dataset.refresh, asked));
      if (reply.redirected) return location.assign(reply.url);
      const fresh = reply.status === 200 && within(await reply.text(), part.id);
      await press.released();
      if (fresh && fresh.outerHTML !== part.outerHTML) {
        part.replaceWith(fresh);
        showLatestRounds();
      }
      document.body.dataset.link = reply.ok === false ? "lost" : "live";
    } catch {
      document.body.dataset.link = "lost";
    }
    setTimeout(refresh, REFRESH_MS);
  }

  function showLatestRounds() {
    for (const rounds of all("[data-at-end]")) {
      rounds.classList.toggle("scrolls", rounds.scrollWidth > rounds.clientWidth);
      rounds.scrollLeft = rounds.scrollWidth;
    }
  }

  refresh();
  showLatestRounds();
})();
