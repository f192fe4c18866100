// What follows Heat's turn form: the landing space on the track strip, and the odds.
import { all, fieldOf, find, valuesOf } from "../dom.js";
import { previewed } from "../forms.js";
import { formCleared } from "../taps.js";
import { drawn } from "../view.js";

/** @returns {HTMLFormElement | null} */
const turnForm = () => find("form.turn");

function markLanding() {
  const space = find("form:not(.changed) [data-lands]")?.dataset.lands;
  for (const cell of all("[data-space]")) cell.classList.toggle("landing", cell.dataset.space === space);
  for (const strip of all(".track")) {
    const landing = find(".landing", strip);
    const beyond = landing ? landing.offsetLeft + 2.5 * landing.offsetWidth - strip.clientWidth : 0;
    strip.scrollLeft = Math.max(0, beyond);
  }
}
for (const hook of [previewed, drawn, formCleared]) hook.listen(markLanding);

/**
 * The form is quiet until it is touched, and again once it has been sent.
 * @param {{ target: HTMLElement }} event
 */
function markTouched({ target }) {
  if (target.closest("form.turn :is(input, a)")) turnForm()?.classList.add("touched");
}
document.addEventListener("click", markTouched, true);
document.addEventListener("input", markTouched, true);
document.addEventListener("submit", ({ target }) => target.classList.remove("touched"));

/**
 * The odds begin from what the form holds.
 * @param {PageEvents["click"]} event
 */
function addTurnToLink({ target }) {
  /** @type {HTMLAnchorElement | null} */
  const link = target.closest("[data-with-turn]");
  const form = turnForm();
  if (link && form && fieldOf(form, "kind")) {
    const turn = valuesOf(form);
    // A form that checks corners for anyone names no car.
    turn.set("car", new URLSearchParams(link.search).get("car") ?? "");
    link.search = String(turn);
  }
}
document.addEventListener("click", addTurnToLink, true);

// The odds follow the table, as another car's move can block this one or give it a slipstream.
drawn.listen(() => find("dialog[open] .odds-dialog")?.dispatchEvent(new Event("input")));
