// Filling in a form: its small controls, and keeping it in step with the preview that htmx fetches for it.
import "../vendor/htmx.min.js";
import { openLinked } from "./dialogs.js";
import { all, announceInput, fieldOf, get, Hook, inputs, onClick } from "./dom.js";

/** A form marked `data-draft` has been redrawn with the server's preview. */
export const previewed = new Hook();

/** Has htmx fetch a new preview for each form that is marked `data-draft`. */
export function requestPreview() {
  document.body.dispatchEvent(new Event("redraft"));
}

/** @param {HTMLElement} button A stepper's plus or minus. */
function step(button) {
  /** @type {HTMLInputElement} */
  const field = get("input", button.parentElement ?? button);
  const [least, most] = [Number(field.min), Number(field.max)];
  const next = (Number(field.value || field.placeholder) || 0) + Number(button.dataset.step);
  field.value = next < least && !field.required ? "" : String(Math.min(most, Math.max(least, next)));
  announceInput(field);
}

/**
 * A button with only one option picks it. There may be more once its form has changed with no server to redraw it.
 * @param {HTMLAnchorElement} link
 */
function pickOnlyOption(link) {
  if (link.matches("[data-link=lost] .changed *")) return openLinked(link);
  const option = /** @type {HTMLInputElement} */ (document.getElementById(link.dataset.pick ?? ""));
  option.checked = true;
  announceInput(option);
}

/** @param {HTMLButtonElement} button A suggestion for a text field. */
function fillIn(button) {
  const field = /** @type {HTMLInputElement} */ (document.getElementById(button.dataset.fill ?? ""));
  const form = /** @type {HTMLFormElement} */ (field.form);
  const picked = fieldOf(form, "picked");
  field.value = button.textContent;
  if (button.value && picked) picked.value = button.value;
  for (const list of all("details", form)) list.removeAttribute("open");
  form.scrollIntoView({ block: "nearest" });
}

onClick("[data-step]", step);
onClick("[data-pick]", pickOnlyOption);
onClick("[data-fill]", fillIn);

// Enter would pick the first colour unasked. It puts the keyboard away instead, so that the colours show.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("form:has(.colours) input")) return;
  event.preventDefault();
  event.target.blur();
});

/** @param {PageEvents["input"]} event */
function noteChange({ target }) {
  // Until the preview has caught up with the form, the verdict on screen is not the one being confirmed.
  target.closest("form[data-draft]")?.classList.add("changed");
  if (!target.form) return;
  // A choice that was made for one move does not outlive that move, even with no server to say so.
  for (const field of inputs(`[data-reset-by~="${target.name}"] input`, target.form)) {
    if (field.type === "number") field.value = "";
    else field.checked = false;
  }
}
document.addEventListener("input", noteChange, true);

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  ctx.sent = ctx.sourceElement?.dataset.sent;
});

document.addEventListener("htmx:before:swap", (event) => {
  const { target, response, text, sourceElement, sent } = event.detail.ctx;
  // A preview that was asked for before its form was sent would fill the form in again.
  if (sent !== sourceElement?.dataset.sent) event.preventDefault();
  const isError = response && response.status >= 400;
  if (isError && !target.matches("#dialog, .effect") && !text.includes("<form")) event.preventDefault();
});

document.addEventListener("htmx:after:settle", ({ target }) => {
  /** @type {HTMLFormElement | null} */
  const form = target.closest("form[data-draft]");
  if (!form) return;
  form.classList.remove("changed");
  // A morph cannot move a choice that has been touched, and the server has the last word on these.
  form.reset();
  previewed.announce();
});
