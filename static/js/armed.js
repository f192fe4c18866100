// What is armed for the next tap of a form. It outlives a look at another page, but not its car's stage.
"use strict";

(() => {
  const { table, page } = document.body.dataset;
  const key = `armed ${table}`;
  const armed = () => document.querySelector("[data-armed-for]");
  const echoes = () => document.querySelectorAll("[data-echo]");
  let shownFor = null;

  // A button shows the value that was picked in its sheet.
  function echo() {
    for (const place of echoes()) {
      const value = armed()?.elements[place.dataset.echo].value;
      place.textContent = Number(value) ? place.dataset.words.replace("#", value) : "";
    }
  }

  function keep() {
    const form = armed();
    if (!form) return;
    const values = [...echoes()].map(({ dataset }) => [dataset.echo, form.elements[dataset.echo].value]);
    try {
      sessionStorage[key] = JSON.stringify({ armedFor: form.dataset.armedFor, values });
    } catch {}
    echo();
  }

  // A table view without that form has another way to log the turn, so nothing may stay armed behind it.
  function restore() {
    const form = armed();
    if (page === "table" && form?.dataset.armedFor !== shownFor) {
      shownFor = form?.dataset.armedFor;
      form?.reset();
      try {
        const kept = JSON.parse(sessionStorage[key]);
        if (kept.armedFor !== shownFor) sessionStorage.removeItem(key);
        else for (const [name, value] of kept.values) form.elements[name].value = value;
      } catch {}
    }
    echo();
  }

  for (const name of ["input", "cleared"]) document.addEventListener(name, keep);
  document.addEventListener("drawn", restore);
  restore();
})();
