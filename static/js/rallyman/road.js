// Tapping in a road, sign by sign, for the best line.
import { announceInput, fieldOf, find, valuesOf } from "../dom.js";

document.addEventListener("click", ({ target }) => {
  /** @type {HTMLButtonElement | null} */
  const button = target.closest("[data-sign]");
  const field = button && fieldOf(button.form, "road");
  if (!button?.form || !field) return;
  // The button with no sign deletes the last one.
  field.value = button.dataset.sign ? field.value + button.dataset.sign : field.value.slice(0, -1);
  field.scrollLeft = field.scrollWidth;
  announceInput(field);
  button.form.dataset.growing = "";
});

document.addEventListener("htmx:after:settle", () => {
  find("[data-growing] .road > :last-child")?.scrollIntoView({ block: "nearest" });
});

// A road takes a while to tap in, so the page's address keeps it through a reload. That address may be shared, so
// the way back to a table is kept in the history instead.
/** @type {HTMLAnchorElement | null} */
const back = find("[data-road]") ? find(".bar a") : null;
if (back && history.state?.back) back.href = history.state.back;

document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.matches("[data-road]")) return;
  delete form.dataset.growing;
  try {
    history.replaceState({ back: back?.pathname }, "", `?${valuesOf(form)}`);
  } catch {
    // Safari limits how often the address may change.
  }
});
