// Away from a table, saying that taps wait for it. Only its own page sends them, as a refusal needs an answer there.
"use strict";

function showUnsent() {
  try {
    const keys = Object.keys(localStorage);
    for (const note of document.querySelectorAll("[data-unsent]")) note.hidden = !keys.some((key) => key.startsWith(`tap ${note.dataset.unsent} `));
  } catch {}
}

for (const name of ["pageshow", "storage"]) addEventListener(name, showUnsent);
