// The dice pad, the damage that goes with a crash, and the keys that tap in a road.
"use strict";

(() => {
  // The server draws the line too, but not while the phone is offline.
  function showDice(form) {
    const blank = form.querySelector("[data-a-die]")?.content.firstElementChild;
    if (!blank) return;
    const dice = form.elements.dice.value.split(" ").filter(Boolean);
    const drawn = dice.map((die) => Object.assign(blank.cloneNode(), { textContent: die }));
    form.querySelector("[data-line]").replaceChildren(...drawn);
  }
  document.addEventListener("cleared", () => document.querySelectorAll("form.changed").forEach(showDice));
  document.addEventListener("rolled", ({ target }) => showDice(target));

  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-die]");
    if (!button) return;
    const field = button.form.elements.dice;
    const line = field.value.split(" ").filter(Boolean);
    field.value = (button.dataset.die ? [...line, button.dataset.die] : line.slice(0, -1)).join(" ");
    showDice(button.form);
    field.dispatchEvent(new Event("input", { bubbles: true }));
    if (!button.dataset.die) document.dispatchEvent(new CustomEvent("untapped", { detail: line.length }));
  });

  document.addEventListener("tapping", ({ detail: { fields, button } }) => {
    const damage = button?.closest("dialog")?.querySelector("[data-with-crash]");
    if (!damage || fields.get("crash") !== "true") return;
    for (const pair of new FormData(damage)) fields.set(...pair);
  });
  document.addEventListener("close", ({ target }) => target.querySelector("[data-with-crash]")?.reset(), true);

  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-sign]");
    if (!button) return;
    const field = button.form.elements.road;
    field.value = button.dataset.sign ? field.value + button.dataset.sign : field.value.slice(0, -1);
    field.scrollLeft = field.scrollWidth;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    button.form.dataset.growing = "";
  });
  document.addEventListener("htmx:after:settle", () => document.querySelector("[data-growing] .road > :last-child")?.scrollIntoView({ block: "nearest" }));

  // A road takes a while to tap in, so its address keeps it through a reload.
  // The address may be shared, so the way back to a table is kept beside it, in the history.
  const back = document.querySelector("[data-road]") && document.querySelector(".bar a");
  if (back && history.state?.back) back.href = history.state.back;
  document.addEventListener("input", ({ target: { form } }) => {
    if (!form?.matches("[data-road]")) return;
    delete form.dataset.growing;
    try {
      history.replaceState({ back: back.pathname }, "", `?${new URLSearchParams(new FormData(form))}`);
    } catch {}
  });
})();
