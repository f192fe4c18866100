// Keeping the attack sheet and the dice pad in step with the draft. Their fields only show it and change it.
import { add, draftOf, fieldsOf, remove, whenChanged } from "./draft.js";

const PREVIEWED = ["dice", "attack", "spent", "secured"];
const carOnThePage = () => document.getElementById("turn")?.dataset.car;
// What each dice pad was last previewed with.
const previewed = new WeakMap();
let padAsksItself = false;

const count = ({ value }) => Math.max(0, parseInt(value) || 0);
// For each field: the part that it sets, and that part's value.
const READ = {
  rolled: (field) => ["attack", count(field)],
  attack: (field) => ["attack", field.checked],
  spent: (field) => ["spent", count(field)],
  secured: (field) => ["secured", count(field)],
  dice: (field) => ["dice", field.value],
};

// It comes first, so that the pad's own preview is asked for with the whole draft.
document.addEventListener("input", ({ target }) => {
  if (!target.form?.matches("#turn, #dice") || !READ[target.name]) return;
  const [name, value] = READ[target.name](target);
  padAsksItself = target.form.id === "dice";
  if (value) add(carOnThePage(), { [name]: { value } });
  else remove(carOnThePage(), name);
  padAsksItself = false;
}, true);

// A corner goes back with the die that entered it.
document.addEventListener("untapped", ({ detail: die }) => {
  const parts = Object.entries(draftOf(carOnThePage()));
  const entered = parts.filter(([, part]) => die && part.afterDice === die).map(([name]) => name);
  if (entered.length) remove(carOnThePage(), ...entered);
});

function fill(form, fields) {
  for (const field of form.elements) {
    if (!READ[field.name]) continue;
    const value = String(fields[field.name]);
    if (field.matches("[type=radio], [type=checkbox]")) field.checked = field.value === value;
    else if (field !== document.activeElement) field.value = value;
  }
}

function showInThePad(pad, fields) {
  const drawn = pad.elements.dice.value;
  fill(pad, fields);
  if (drawn !== fields.dice) pad.dispatchEvent(new Event("rolled", { bubbles: true }));
  const wanted = PREVIEWED.filter((name) => fields[name]).map((name) => `${name}=${fields[name]}`).join();
  if (wanted === (previewed.get(pad) ?? "")) return;
  previewed.set(pad, wanted);
  pad.classList.add("changed");
  if (!padAsksItself) document.body.dispatchEvent(new Event("redraft"));
}

whenChanged(() => {
  if (!carOnThePage()) return;
  const fields = fieldsOf(draftOf(carOnThePage()));
  fill(document.getElementById("turn"), fields);
  const pad = document.getElementById("dice");
  if (pad?.elements.dice) showInThePad(pad, fields);
  // The corner check marks the gear that the dice have reached.
  for (const link of document.querySelectorAll("[data-with-dice]")) link.search = new URLSearchParams({ car: carOnThePage(), dice: fields.dice });
});
