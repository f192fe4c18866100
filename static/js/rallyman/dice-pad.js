// Tapping dice into a line on the dice pad, at a table or on the page of odds.
import { announceInput, copyOf, fieldOf, find, get, Hook } from "../dom.js";

/**
 * The last die has been taken back. Listeners get the place that it had in the line, from 1.
 * @type {Hook<number>}
 */
export const dieRemoved = new Hook();

/** @param {HTMLFormElement} pad */
const diceIn = (pad) => fieldOf(pad, "dice")?.value.split(" ").filter(Boolean) ?? [];

/**
 * The server draws the line of dice too, but not while the phone is offline.
 * @param {HTMLFormElement} pad
 */
export function showDice(pad) {
  /** @type {HTMLTemplateElement | null} */
  const template = find("[data-a-die]", pad);
  if (!template) return;
  const dice = diceIn(pad).map((die) => Object.assign(copyOf(template), { textContent: die }));
  get("[data-line]", pad).replaceChildren(...dice);
}

document.addEventListener("click", ({ target }) => {
  /** @type {HTMLButtonElement | null} */
  const button = target.closest("[data-die]");
  const field = button && fieldOf(button.form, "dice");
  if (!button?.form || !field) return;
  // The button with no die takes the last one back.
  const { die } = button.dataset;
  const dice = diceIn(button.form);
  field.value = (die ? [...dice, die] : dice.slice(0, -1)).join(" ");
  showDice(button.form);
  announceInput(field);
  if (!die) dieRemoved.announce(dice.length);
});
