// Showing each speed's price as soon as a corner is picked, from the figures that the corner's key carries.
import { all, find, get, inputs } from "../dom.js";
import { tapping } from "../taps.js";

/**
 * @param {HTMLElement} form
 * @param {{ value: string }} key
 */
function priceOf(form, { value: speed }) {
  const prices = inputs(".picker :checked", form).map(
    ({ dataset }) => dataset.prices?.split(" ")[Number(speed)],
  );
  return prices.reduce((sum, price) => sum + Number(price), 0);
}

/** @param {HTMLElement} form */
function showPrices(form) {
  // Only the server can allow for the figures under "More".
  const isPlain = inputs("[type=number]", form).every(({ value }) => !value);
  form.classList.toggle("priced", isPlain);
  const { free = "", pay = "", spin = "", engine } = find("#speeds", form)?.dataset ?? {};
  // A tap that is still waiting may have changed the engine. The price holds, but a spin is not known.
  const most = engine && !document.body.matches(".sending") ? Number(engine) : Infinity;
  for (const key of isPlain ? inputs("button.price", form) : []) {
    const heat = priceOf(form, key);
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

// The server's verdict may be a long time coming. With no engine to allow for, the key's price is all of it.
tapping.listen(({ button }) => {
  const verdict = find("#waiting-verdict");
  if (!verdict) return;
  const form = button?.closest("form.priced");
  const heat = form && button?.matches(".price") ? priceOf(form, button) : null;
  verdict.hidden = heat === null;
  const { free = "", pay = "" } = verdict.dataset;
  get("h2", verdict).textContent = heat ? pay.replace("{heat}", String(heat)) : free;
  get("p", verdict).hidden = !heat;
});
