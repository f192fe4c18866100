// Showing each speed's price as soon as a corner is picked, from the figures that the corner's key carries.
import { all, find, inputs } from "../dom.js";
import { tapping } from "../taps.js";

/** @param {HTMLElement} form */
function showPrices(form) {
  const corners = inputs(".picker :checked", form).map(({ dataset }) => (dataset.prices ?? "").split(" "));
  // Only the server can allow for the figures under "More".
  const isPlain = inputs("[type=number]", form).every(({ value }) => !value);
  form.classList.toggle("priced", isPlain);
  const { free = "", pay = "", spin = "", engine } = find("#speeds", form)?.dataset ?? {};
  // A tap that is still waiting may have changed the engine. The price holds, but a spin is not known.
  const most = engine && !document.body.matches(".sending") ? Number(engine) : Infinity;
  for (const key of isPlain ? inputs("button.price", form) : []) {
    const heat = corners.reduce((sum, prices) => sum + Number(prices[Number(key.value)]), 0);
    const [style, words] = heat > most ? ["spin", spin] : heat ? ["pay", pay] : ["free", free];
    key.className = `price ${style}`;
    for (const note of all("small", key)) note.textContent = words.replace("{heat}", String(heat));
  }
}

document.addEventListener("input", ({ target }) => {
  const form = target.closest("form.turn.corners");
  if (!form) return;
  showPrices(form);
  // A Legend that was chosen would hide the verdict.
  for (const legend of inputs("#legends :checked")) legend.checked = false;
});

// With no connection there is no verdict, so the waiting tap says what its corner cost.
tapping.listen(({ button, words }) => {
  if (button?.matches(".engines-off.priced .price")) words.push(find("small", button)?.textContent ?? "");
});
