// Showing each part of a draft as a chip, and sending exactly those parts with the card.
/** @import { Draft } from "./draft.js" */
import { all, copyOf, find, get, valuesOf } from "../dom.js";
import { fieldsOfTap, isFollowed } from "../tap-queue.js";
import { tapDropped, tapped, tapping } from "../taps.js";
import * as draft from "./draft.js";

/**
 * See `chip_words` in views/rallyman/drafts.py.
 * @typedef {Record<"dice" | "corner" | "remove", string>
 *   & Record<"rolled" | "spent" | "secured" | "gears", string[]>
 *   & Record<"lines" | "outcomes", Record<string, string>>} Words
 */

/** @type {HTMLTemplateElement} */
const template = get("#chip");
/** @type {Words} */
const words = JSON.parse(template.dataset.words ?? "");
const { colon } = document.body.dataset;

/**
 * @param {string} name
 * @param {Draft} parts
 * @param {number[]} corners
 */
function labelOf(name, parts, corners) {
  const { value, gear, line = "" } = parts[name];
  const corner =
    words.corner.replace("#", String(draft.cornerNumber(draft.cornerIdOf(name), corners))) + colon;
  /** @param {string[]} forms The singular and the plural. */
  const counted = ([one, many]) => (value === 1 ? one : many.replace("#", String(value)));
  switch (name.split(" ")[0]) {
    case "attack":
      return draft.known().attack + (parts.dice || value === true ? "" : `, ${counted(words.rolled)}`);
    case "spent":
      return counted(words.spent);
    case "secured":
      return counted(words.secured);
    case "dice":
      return words.dice + colon + value;
    case "corner":
      return `${corner}${words.lines[line]}, ${words.gears[Number(gear) - 1]}`;
    default:
      return (draft.isLoneFlat(name, parts) ? "" : corner) + words.outcomes[String(value)];
  }
}

/**
 * Each part's name and label, with the corners last and in driving order.
 * @param {Draft} parts
 * @param {number[]} corners
 */
export function labelsOf(parts, corners) {
  /** @param {string} name */
  const place = (name) =>
    2 * draft.cornerNumber(draft.cornerIdOf(name), corners) + Number(name.startsWith("outcome"));
  const names = Object.keys(parts).sort((a, b) => place(a) - place(b));
  return names.map((name) => [name, labelOf(name, parts, corners)]);
}

/**
 * @param {string} car
 * @param {boolean} withDice The dice pad shows its own dice, so it needs no chip for them.
 */
function chipsOf(car, withDice) {
  return labelsOf(draft.draftOf(car), draft.known().corners).filter(([name]) => withDice || name !== "dice");
}

/** @param {string[]} chip */
function drawChip([name, label]) {
  const button = copyOf(template);
  button.dataset.part = name;
  get("*", button).textContent = label;
  button.setAttribute("aria-label", words.remove.replace("#", label));
  return button;
}

// Chips that are already right stay, as one may be under a finger.
draft.whenChanged(() => {
  for (const row of all("[data-chips]")) {
    const chips = chipsOf(row.dataset.car ?? "", !row.matches("[data-beside-pad]"));
    // A morph can turn another element into a holder, and leave that element's children in it.
    const shown = all(":scope > *", row).map((button) => [button.dataset.part, button.textContent]);
    if (String(shown) !== String(chips)) row.replaceChildren(...chips.map(drawChip));
  }
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-chips] button");
  if (button) draft.removeParts(button.parentElement?.dataset.car ?? "", button.dataset.part ?? "");
});

// The damage that is picked in the crash dialog goes with the crash. The draft below has the last word on a field.
tapping.listen(({ fields, button }) => {
  const dialog = button?.closest("dialog");
  /** @type {HTMLFormElement | null} */
  const damage = dialog ? find("[data-with-crash]", dialog) : null;
  if (damage && fields.get("crash") === "true") for (const pair of valuesOf(damage)) fields.set(...pair);
});

/** @param {PageEvents["close"]} event */
function resetDamage({ target }) {
  /** @type {HTMLFormElement | null} */
  const damage = find("[data-with-crash]", target);
  damage?.reset();
}
document.addEventListener("close", resetDamage, true);

tapping.listen(({ fields, button, words: label }) => {
  const car = fields.get("car") ?? "";
  if (fields.get("kind") !== "turn" || !draft.known().cars[car] || button?.closest("#left-over")) return;
  for (const [name, value] of Object.entries(draft.fieldsOf(draft.draftOf(car)))) {
    if (value) fields.set(name, value);
    else fields.delete(name);
  }
  label.push(...chipsOf(car, button?.form?.id !== "dice").map(([, text]) => text));
  draft.writeDraft(car, {});
});

// The Undo button carries the turn's parts, so that they come back with no connection too.
tapped.listen(({ fields, button }) => {
  const turn = button?.dataset.undoesTurn;
  if (turn) draft.bringBack(new URLSearchParams(turn), Number(fields.get("entry")));
});

// A card that is not logged after all gives its parts back, unless the car has driven on, or another phone has
// logged that card.
tapDropped.listen((tap) => {
  const fields = fieldsOfTap(tap);
  if (fields.get("kind") === "turn" && !isFollowed(tap) && tap.refusal !== "stale") draft.bringBack(fields);
});
