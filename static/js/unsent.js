// Away from a table, saying that taps wait for it. Only its own page sends them, as a refusal needs an answer there.
"use strict";

function showUnsent() {
  try {
    // An earlier release queued Play again as a tap. One that is left over does nothing, so it is not announced.
    const keys = Object.keys(localStorage).filter((key) => key.startsWith("tap ") && !JSON.parse(localStorage[key]).url.endsWith("/again"));
    for (const note of document.querySelectorAll("[data-unsent]")) note.hidden = !keys.some((key) => key.startsWith(`tap ${note.dataset.unsent} `));
  } catch {}
}

for (const name of ["pageshow", "storage"]) addEventListener(name, showUnsent);
