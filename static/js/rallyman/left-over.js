// Asking about a draft whose card will not come from this phone: another phone has logged it, or the stage is over.
import { labelsOf } from "./chips.js";
import { fieldsOf, leftOver, write } from "./draft.js";

const dialog = document.getElementById("left-over");
// The draft that the dialog shows, and the server's markup for it.
let shown = null;

// The server's sheet for a draft, or nothing if it is out of reach or this phone no longer has the car.
async function sheetFor({ car, stage, seen, parts }) {
  const query = new URLSearchParams({ car, in: stage, seen, ...fieldsOf(parts, (key) => key) });
  try {
    const response = await fetch(`${document.body.dataset.table}/left-over?${query}`, { headers: { "HX-Request": "true" } });
    const html = await response.text();
    return response.ok && html.includes("data-left-over") ? html : null;
  } catch {
    return null;
  }
}

// Taps that wait may yet change the answer, so they go first.
const due = () => (tapQueue.all().length ? [] : leftOver());

async function ask() {
  for (const draft of due()) {
    const html = await sheetFor(draft);
    if (!due().some((still) => JSON.stringify(still) === JSON.stringify(draft))) return;
    if (html) return show(draft, html);
  }
  if (!due().length) dialog.close();
}

function show(draft, html) {
  if (dialog.open && shown.html === html) return;
  shown = { ...draft, html };
  dialog.innerHTML = html;
  const { corners, settled } = dialog.firstElementChild.dataset;
  if (settled !== undefined) return write(draft.car, {}, draft.stage);
  const labels = labelsOf(draft.parts, JSON.parse(corners));
  dialog.querySelector("[data-left-over]").replaceChildren(...labels.map(([, textContent]) => Object.assign(document.createElement("li"), { textContent })));
  if (!dialog.open) dialog.showModal();
}

// Chips that are kept count as tapped just now.
dialog.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  const kept = button.matches("[data-keep]") ? Object.entries(shown.parts) : [];
  write(shown.car, Object.fromEntries(kept.map(([name, { seen, ...part }]) => [name, part])), shown.stage);
});

// Only its own keys put the question away.
dialog.addEventListener("close", ask);
for (const name of ["drawn", "drafted", "queued"]) document.addEventListener(name, ask);
ask();
