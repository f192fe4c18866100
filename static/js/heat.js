// Heat's strip, corner picker, map and track editor. The server says what is possible, and this only shows it.
"use strict";

(() => {
  const GLIDE_MS = 90;
  const REACHING_MS = 3000;
  const turnForm = () => document.querySelector("form.turn");

  function markLanding() {
    const space = document.querySelector("form:not(.changed) [data-lands]")?.dataset.lands;
    for (const cell of document.querySelectorAll("[data-space]")) {
      cell.classList.toggle("landing", cell.dataset.space === space);
    }
    for (const track of document.querySelectorAll(".track")) {
      const landing = track.querySelector(".landing");
      const beyond = landing ? landing.offsetLeft + 2.5 * landing.offsetWidth - track.clientWidth : 0;
      track.scrollLeft = Math.max(0, beyond);
    }
  }
  for (const name of ["previewed", "drawn", "cleared"]) document.addEventListener(name, markLanding);

  // The turn form is quiet until it is touched, and again once it has been sent.
  for (const name of ["click", "input"]) {
    document.addEventListener(name, (event) => event.target.closest("form.turn :is(input, a)") && turnForm().classList.add("touched"), true);
  }
  document.addEventListener("submit", (event) => event.target.classList.remove("touched"));

  // A second corner joins the first if one move can cross both. Any other takes its place.
  document.addEventListener("input", ({ target }) => {
    if (!target.matches(".picker [type=checkbox]:checked")) return;
    const picked = [...target.closest(".picker").querySelectorAll(":checked")];
    const joined = new Set([target]);
    for (const key of joined) {
      for (const other of picked) if (other.value === key.dataset.then || key.value === other.dataset.then) joined.add(other);
    }
    for (const key of picked) key.checked = joined.has(key);
  }, true);

  // A speed is no use before its corner, so the corners draw the eye.
  document.addEventListener("click", ({ target }) => {
    if (!target.matches(".corners:not(:has(.picker :checked)) #speeds")) return;
    for (const key of document.querySelectorAll(".turn .picker b")) key.animate({ scale: [1, 1.35, 1] }, { duration: 300, iterations: 2 });
  });

  // Two people reach for the Legends' key at once, and the slower one's is redrawn under their thumb. That tap
  // says what its phone had seen a moment before, and so the server asks about it.
  const legendsKey = () => document.querySelector("#legends button");
  let key = {};
  function watchTheKey() {
    const [words, entry] = [legendsKey()?.textContent, document.getElementById("view")?.dataset.entry];
    const byAnother = key.words && !key.tapped;
    key = words === key.words ? { ...key, entry } : { words, entry, before: byAnother && key.entry, at: performance.now() };
  }
  document.addEventListener("drawn", watchTheKey);
  watchTheKey();
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("#legends button");
    if (!button) return;
    const fields = new URLSearchParams(button.value);
    fields.delete("seen");
    if (key.before && performance.now() - key.at < REACHING_MS) fields.set("seen", key.before);
    else key.tapped = true;
    button.value = fields;
  });

  // The numbers that are shown belong to the car, corner and lap that were picked before.
  document.addEventListener("input", ({ target }) => {
    if (target.matches(".pointing [name^=_]")) document.getElementById("match-number").classList.add("outdated");
  }, true);

  // The odds begin from what the turn form holds.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-with-turn]");
    if (link && turnForm()?.elements.car) link.search = new URLSearchParams(new FormData(turnForm()));
  }, true);

  // The odds follow the table, as another car's move can block this one or give it a slipstream.
  document.addEventListener("drawn", () => document.querySelector("dialog[open] .odds-dialog")?.dispatchEvent(new Event("input")));

  // The track editor's address holds what is typed, so that a reload or the browser's Back brings it again.
  function keepTheBoard() {
    const form = document.querySelector("form#board");
    if (form) history.replaceState(history.state, "", `/heat/tracks?${new URLSearchParams([...new FormData(form)].filter(([, value]) => value))}`);
  }
  for (const name of ["change", "click"]) document.addEventListener(name, keepTheBoard);

  const stood = new WeakMap();

  function glide() {
    const spaces = document.querySelector("[data-spaces]")?.dataset.spaces.split(" ");
    const inPixels = (point) => ({ transform: `translate(${point.match(/-?\d+/g).join("px,")}px)` });
    for (const car of document.querySelectorAll("[data-on]")) {
      const [from, to] = [stood.get(car), { space: Number(car.dataset.on), at: car.getAttribute("transform") }];
      stood.set(car, to);
      if (!from || from.at === to.at || matchMedia("(prefers-reduced-motion)").matches) continue;
      const [way, steps] = [Math.sign(to.space - from.space), Math.min(Math.abs(to.space - from.space), spaces.length)];
      const between = Array.from({ length: steps - 1 }, (_, step) => spaces.at((to.space - way * (steps - 1 - step) - 1) % spaces.length));
      car.animate([from.at, ...between, to.at].map(inPixels), { duration: 300 + GLIDE_MS * Math.min(steps, 20), easing: "ease-in-out" });
    }
  }
  document.addEventListener("drawn", glide);
  glide();
})();
