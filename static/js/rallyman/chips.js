// Showing each part of a draft as a chip, and sending exactly those parts with the card.
import { bringBack, cornerKeyOf, cornerNumber, draftOf, fieldsOf, isLoneFlat, known, remove, whenChanged, write } from "./draft.js";

const template = document.getElementById("chip");
const words = JSON.parse(template.dataset.words);
const { colon } = document.body.dataset;
const counted = ([one, many], count) => (count === 1 ? one : many.replace("#", count));

function label(name, parts, corners) {
  const { value, gear, line } = parts[name];
  const corner = () => words.corner.replace("#", cornerNumber(cornerKeyOf(name), corners)) + colon;
  const labels = {
    attack: () => [known().attack, ...(parts.dice || value === true ? [] : [counted(words.rolled, value)])].join(", "),
    spent: () => counted(words.spent, value),
    secured: () => counted(words.secured, value),
    dice: () => words.dice + colon + value,
    corner: () => `${corner()}${words.lines[line]}, ${words.gears[gear - 1]}`,
    outcome: () => (isLoneFlat(name, parts) ? "" : corner()) + words.outcomes[value],
  };
  return labels[name.split(" ")[0]]();
}

// Each part's name and label, with the corners last and in driving order.
export function labelsOf(parts, corners) {
  const order = (name) => 2 * cornerNumber(cornerKeyOf(name), corners) + name.startsWith("outcome");
  return Object.keys(parts).sort((a, b) => order(a) - order(b)).map((name) => [name, label(name, parts, corners)]);
}

// The dice pad shows its own dice.
const chipsOf = (car, withDice) => labelsOf(draftOf(car), known().corners).filter(([name]) => withDice || name !== "dice");

function chip([name, text]) {
  const button = template.content.firstElementChild.cloneNode(true);
  button.dataset.part = name;
  button.firstElementChild.textContent = text;
  button.setAttribute("aria-label", words.remove.replace("#", text));
  return button;
}

// Chips that are already right stay, as one may be under a finger.
whenChanged(() => {
  for (const holder of document.querySelectorAll("[data-chips]")) {
    const chips = chipsOf(holder.dataset.car, !holder.matches("[data-beside-pad]"));
    const shown = [...holder.children].map((button) => [button.dataset.part, button.firstElementChild.textContent]);
    if (String(shown) !== String(chips)) holder.replaceChildren(...chips.map(chip));
  }
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-chips] button");
  if (button) remove(button.parentElement.dataset.car, button.dataset.part);
});

document.addEventListener("tapping", ({ detail: { fields, button, words: said } }) => {
  const car = fields.get("car");
  if (fields.get("kind") !== "turn" || !known().cars[car] || button?.closest("#left-over")) return;
  for (const [name, value] of Object.entries(fieldsOf(draftOf(car)))) {
    if (value) fields.set(name, value);
    else fields.delete(name);
  }
  said.push(...chipsOf(car, button?.form?.id !== "dice").map(([, text]) => text));
  write(car, {});
});

// The Undo key carries the turn's parts, so that they come back with no connection too.
document.addEventListener("tapped", ({ detail: { fields, button } }) => {
  if (button?.dataset.undoesTurn) bringBack(new URLSearchParams(button.dataset.undoesTurn), Number(fields.get("entry")));
});

// A card that is not logged after all gives its parts back, unless the car has driven on or another phone has logged it.
for (const name of ["withdrawn", "discarded"]) {
  document.addEventListener(name, ({ detail: tap }) => {
    const fields = new URLSearchParams(tap.body);
    const drivenOn = tapQueue.all().some((other) => other.car === tap.car && other.number > tap.number);
    if (fields.get("kind") === "turn" && !drivenOn && tap.refusal !== "stale") bringBack(fields);
  });
}
