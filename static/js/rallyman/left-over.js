// Asking about a draft whose card will not come from this phone: another phone has logged it, or the stage is over.
/** @import { LeftOver } from "./draft.js" */
import { get } from "../dom.js";
import { queueChanged, waitingTaps } from "../tap-queue.js";
import { drawn } from "../view.js";
import { labelsOf } from "./chips.js";
import { draftChanged, fieldsOf, leftOverDrafts, withEach, writeDraft } from "./draft.js";

/** @type {HTMLDialogElement} */
const dialog = get("#left-over");
/**
 * The draft that the dialog shows, and the server's markup for it.
 * @type {(LeftOver & { html: string }) | null}
 */
let shown = null;

// Taps that wait may yet change the answer, so they go first.
const draftsToAskAbout = () => (waitingTaps().length ? [] : leftOverDrafts());

/**
 * The server's question about a draft, or null if the server is out of reach or this phone no longer has the car.
 * @param {LeftOver} draft
 */
async function fetchQuestion({ car, stage, seen, parts }) {
  const query = new URLSearchParams({
    car,
    in: String(stage),
    seen: String(seen),
    ...fieldsOf(parts, (id) => id),
  });
  try {
    const url = `${document.body.dataset.table}/left-over?${query}`;
    const response = await fetch(url, { headers: { "HX-Request": "true" } });
    const html = await response.text();
    return response.ok && html.includes("data-left-over") ? html : null;
  } catch {
    return null;
  }
}

async function ask() {
  for (const draft of draftsToAskAbout()) {
    const html = await fetchQuestion(draft);
    if (!draftsToAskAbout().some((still) => JSON.stringify(still) === JSON.stringify(draft))) return;
    if (html) return show(draft, html);
  }
  if (!draftsToAskAbout().length) dialog.close();
}

/**
 * @param {LeftOver} draft
 * @param {string} html
 */
function show(draft, html) {
  if (dialog.open && shown?.html === html) return;
  shown = { ...draft, html };
  dialog.innerHTML = html;
  const { corners = "[]", settled } = get("*", dialog).dataset;
  if (settled !== undefined) return writeDraft(draft.car, {}, draft.stage);
  const items = labelsOf(draft.parts, JSON.parse(corners)).map(([, textContent]) =>
    Object.assign(document.createElement("li"), { textContent }),
  );
  get("[data-left-over]", dialog).replaceChildren(...items);
  if (!dialog.open) dialog.showModal();
}

dialog.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button || !shown) return;
  // Chips that are kept count as tapped just now.
  const kept = button.matches("[data-keep]") ? withEach(shown.parts, ({ seen, ...part }) => part) : {};
  writeDraft(shown.car, kept, shown.stage);
});

// Only its own buttons put the question away.
dialog.addEventListener("close", ask);
for (const hook of [drawn, draftChanged, queueChanged]) hook.listen(ask);
ask();
