// The dice pad.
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

  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-die]");
    if (!button) return;
    const field = button.form.elements.dice;
    const line = field.value.split(" ").filter(Boolean);
    field.value = (button.dataset.die ? [...line, button.dataset.die] : line.slice(0, -1)).join(" ");
    showDice(button.form);
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });
})();
