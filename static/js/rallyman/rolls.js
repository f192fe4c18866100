// Keeping the attack dialog and the dice pad in step with the draft. Their fields only show the draft and change it.
import { all, fieldOf, find, get } from "../dom.js";
import { requestPreview } from "../forms.js";
import { formCleared } from "../taps.js";
import { dieRemoved, showDice } from "./dice-pad.js";
import { addParts, draftOf, fieldsOf, removeParts, whenChanged } from "./draft.js";

const PREVIEWED_FIELDS = ["dice", "attack", "spent", "secured"];

/** @param {HTMLInputElement} field */
const countIn = ({ value }) => Math.max(0, parseInt(value) || 0);

/**
 * For each field's name: the part of the draft that the field sets, and that part's value.
 * @type {Record<string, ((field: HTMLInputElement) => [string, string | number | boolean]) | undefined>}
 */
const PART_OF = {
  rolled: (field) => ["attack", countIn(field)],
  attack: (field) => ["attack", field.checked],
  spent: (field) => ["spent", countIn(field)],
  secured: (field) => ["secured", countIn(field)],
  dice: (field) => ["dice", field.value],
};

/**
 * What each dice pad was last previewed with.
 * @type {WeakMap<HTMLFormElement, string>}
 */
const lastPreviewed = new WeakMap();
// While the pad's own input is being handled, htmx is about to fetch its preview anyway.
let isPadInput = false;

const car = () => find("#turn")?.dataset.car ?? "";

/** @param {PageEvents["input"]} event */
function changeDraft({ target }) {
  const part = target.form?.matches("#turn, #dice") && PART_OF[target.name]?.(target);
  if (!part) return;
  const [name, value] = part;
  isPadInput = target.form?.id === "dice";
  if (value) addParts(car(), { [name]: { value } });
  else removeParts(car(), name);
  isPadInput = false;
}
// This captures the event, so that the pad's own preview is then asked for with the whole draft.
document.addEventListener("input", changeDraft, true);

// A corner goes back with the die that entered it.
dieRemoved.listen((die) => {
  const entered = Object.entries(draftOf(car())).filter(([, part]) => die && part.afterDice === die);
  if (entered.length) removeParts(car(), ...entered.map(([name]) => name));
});

/**
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} values
 */
function fill(form, values) {
  for (const field of /** @type {HTMLInputElement[]} */ ([...form.elements])) {
    if (!PART_OF[field.name]) continue;
    if (field.matches("[type=radio], [type=checkbox]")) field.checked = field.value === values[field.name];
    else if (field !== document.activeElement) field.value = values[field.name];
  }
}

/**
 * @param {HTMLFormElement} pad
 * @param {Record<string, string>} values
 */
function fillPad(pad, values) {
  const diceBefore = fieldOf(pad, "dice")?.value;
  fill(pad, values);
  if (diceBefore !== values.dice) showDice(pad);
  const wanted = PREVIEWED_FIELDS.flatMap((name) => (values[name] ? `${name}=${values[name]}` : [])).join();
  if (wanted === (lastPreviewed.get(pad) ?? "")) return;
  lastPreviewed.set(pad, wanted);
  pad.classList.add("changed");
  if (!isPadInput) requestPreview();
}

formCleared.listen(() => /** @type {HTMLFormElement[]} */ (all("form.changed")).forEach(showDice));

whenChanged(() => {
  if (!car()) return;
  const values = fieldsOf(draftOf(car()));
  fill(get("#turn"), values);
  /** @type {HTMLFormElement | null} */
  const pad = find("form#dice");
  if (pad && fieldOf(pad, "dice")) fillPad(pad, values);
  // The corner check marks the gear that the dice have reached.
  for (const link of /** @type {HTMLAnchorElement[]} */ (all("[data-with-dice]"))) {
    link.search = String(new URLSearchParams({ car: car(), dice: values.dice }));
  }
});
