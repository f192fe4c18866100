// What is armed for the next tap of a form. It outlives a visit to another page, but not its car's stage.
"use strict";

(() => {
  const key = (form) => `armed ${document.body.dataset.table} ${form.dataset.armedFor}`;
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
      sessionStorage[key(form)] = new URLSearchParams(values);
    } catch {}
    echo();
  }

  function restore() {
    const form = armed();
    if (form && key(form) !== shownFor) {
      form.reset();
      try {
        for (const [name, value] of new URLSearchParams(sessionStorage[key(form)])) form.elements[name].value = value;
      } catch {}
    }
    shownFor = form && key(form);
    echo();
  }

  for (const name of ["input", "cleared"]) document.addEventListener(name, keep);
  document.addEventListener("drawn", restore);
  restore();
})();
