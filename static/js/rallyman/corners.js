// Taking a corner: its dialog, and its button among the corners ahead. The server says which lines are open.
import { all, find, get } from "../dom.js";
import { tapping } from "../taps.js";
import { partChanged } from "../view.js";
import * as draft from "./draft.js";

/**
 * The corner whose dialog is open.
 * @typedef {object} Question
 * @property {number} corner Its id.
 * @property {string} step Which part of the dialog shows: "grid", "one" (for a known gear) or "outcome".
 * @property {boolean} inLastTurn The corner goes into the turn that is already logged.
 * @property {string} [gear]
 * @property {string} [line]
 */

/** @type {Question} */
let question = { corner: NaN, step: "grid", inLastTurn: false };
/**
 * The corner that was too fast, while the crash dialog asks what came of it.
 * @type {{ title: string, inLastTurn: boolean, packed: string } | null}
 */
let tooFast = null;

/** @type {HTMLDialogElement} */
const dialog = get("#corner");
const car = () => find("#ahead")?.dataset.car ?? "";
/** @param {number} corner */
const drafted = (corner) => draft.draftOf(car())[`corner ${corner}`];
/** @param {number} corner */
const outcomeOf = (corner) => draft.draftOf(car())[`outcome ${corner}`]?.value;

function diceTapped() {
  const { dice } = draft.draftOf(car());
  return dice ? String(dice.value).split(" ") : [];
}

// The number of the furthest corner in the cards that wait to be sent.
function furthestWaiting() {
  const cards = draft.waitingFields().filter((fields) => fields.get("car") === car());
  const corners = cards.flatMap((fields) => fields.get("corners")?.split(",") ?? []);
  return Math.max(0, ...corners.map((packed) => parseInt(packed) || 0));
}

function showCornersAhead() {
  const passed = furthestWaiting();
  for (const button of all("#ahead [data-corner]")) {
    const corner = Number(button.dataset.corner);
    button.hidden = draft.cornerNumber(corner) <= passed && !drafted(corner);
    button.setAttribute("aria-pressed", String(Boolean(drafted(corner))));
  }
}

/** @param {string} lines The gears that each line is open to, such as "inner:12 outer:123". */
function showLines(lines) {
  /** @type {Record<string, string | undefined>} */
  const gearsOn = Object.fromEntries(lines.split(" ").map((line) => line.split(":")));
  const openGears = Object.values(gearsOn).join("");
  const topGear = Number(get("#ahead").dataset.gears);
  for (const row of all("[data-way]")) {
    // The row with no line is for the gears that are too fast for every line.
    const line = row.dataset.way;
    for (const button of all("[data-gear]", row)) {
      const { gear = "" } = button.dataset;
      button.hidden = Number(gear) > topGear;
      if (line && gearsOn[line]?.includes(gear)) button.className = "open";
      else if (openGears.includes(gear)) button.className = line ? "closed" : "gone";
      else button.className = line ? "gone" : "danger";
    }
    row.hidden = !find(":is(.open, .danger):not([hidden])", row);
  }
}

/**
 * A corner's title is the words on its button. A dirty corner has more to say than fits there.
 * @param {HTMLElement} button
 */
function titleOf(button) {
  const words = [...button.children].map((part) => part.textContent);
  return button.dataset.title ?? words.filter(Boolean).join(", ");
}

function showDialog() {
  const { corner, step, inLastTurn } = question;
  const gear = String(question.gear);
  const cornerButton = find(`[data-corner="${corner}"]`);
  if (!cornerButton) return dialog.close();
  const { stage = "", markers } = get("#ahead").dataset;
  get("#corner-when").hidden = !find("#corner-to-logged");
  get("h2", dialog).textContent = titleOf(cornerButton);
  for (const part of all("[data-step-of]")) part.hidden = !part.matches(`[data-step-of~=${step}]`);
  for (const button of all("[data-when]")) {
    button.setAttribute("aria-pressed", String((button.dataset.when === "logged") === inLastTurn));
  }
  for (const button of all("[data-step-of=one] [data-gear]")) button.dataset.gear = gear;
  const gearLabel = get("[data-gear-words]");
  gearLabel.textContent = gearLabel.dataset.gearWords?.replace("#", gear) ?? "";
  showLines(cornerButton.dataset.lines ?? "");
  get("[data-untake]").hidden = !drafted(corner);
  Object.assign(get("[data-lay]"), {
    value: new URLSearchParams({
      kind: "dirt",
      car: car(),
      stage,
      corner: String(draft.cornerNumber(corner)),
    }),
    hidden: markers === undefined || outcomeOf(corner) === "dirt",
  });
}

// The corner's dialog has already asked which turn the crash is in.
function showCrash() {
  const title = find("[data-too-fast]");
  if (!title) return;
  Object.assign(title, { hidden: !tooFast, textContent: tooFast?.title ?? "" });
  const chosen = tooFast && find(`#crash [data-in-turn=${tooFast.inLastTurn ? "logged" : "now"}]`);
  for (const part of all("#crash [data-in-turn]")) part.hidden = Boolean(chosen) && part !== chosen;
}

function show() {
  showCornersAhead();
  showCrash();
  if (dialog.open) showDialog();
}

// The gear that the tapped dice have reached. If none of them is a gear die, only the server knows.
function gearReached() {
  const dice = diceTapped();
  if (!dice.length) return undefined;
  return dice.findLast(Number) ?? find("#dice:not(.changed) [data-in-gear]")?.dataset.inGear;
}

/** @param {string} [shortcutOutcome] */
function takeCorner(shortcutOutcome) {
  const { corner, gear, line } = question;
  /** @type {HTMLButtonElement | null} */
  const amendButton = question.inLastTurn ? find("#corner-to-logged") : null;
  // A marker that was laid by hand stays when the line or the gear is changed. What came of a shortcut does not.
  const outcome = shortcutOutcome ?? (drafted(corner)?.line === "shortcut" ? undefined : outcomeOf(corner));
  const packed = draft.packCorner(draft.cornerNumber(corner), { gear, line }, outcome);
  dialog.close();
  if (!amendButton) {
    draft.removeParts(car(), `corner ${corner}`);
    draft.addParts(car(), draft.cornerParts(corner, { gear, line, afterDice: diceTapped().length }, outcome));
  }
  if (!line) {
    const { tooFastWords } = get("[data-too-fast-words]").dataset;
    const title = `${get("h2", dialog).textContent}${document.body.dataset.colon}${tooFastWords} ${gear}`;
    tooFast = { title, inLastTurn: Boolean(amendButton), packed };
    /** @type {HTMLDialogElement} */
    const crash = get("#crash");
    crash.showModal();
  } else if (amendButton) {
    const fields = new URLSearchParams(amendButton.value);
    fields.set("more_corners", packed);
    amendButton.value = String(fields);
    amendButton.click();
  }
}

/** @type {Record<string, (button: HTMLElement, event: Event) => void>} */
const BUTTONS = {
  "[data-corner]"(button) {
    const gear = gearReached();
    question = {
      corner: Number(button.dataset.corner),
      gear,
      step: gear ? "one" : "grid",
      inLastTurn: false,
    };
    dialog.showModal();
  },
  "[data-when]"(button) {
    question.inLastTurn = button.dataset.when === "logged";
    if (question.inLastTurn) question.step = "grid";
  },
  "[data-go]"(button) {
    question.step = button.dataset.go ?? "grid";
  },
  "#corner [data-gear]"(button) {
    question.gear = button.dataset.gear;
    question.line = button.closest("[data-way]")?.dataset.way;
    if (question.line === "shortcut") question.step = "outcome";
    else takeCorner();
  },
  "[data-outcome]"(button) {
    takeCorner(button.dataset.outcome);
  },
  "[data-untake]"() {
    draft.removeParts(car(), `corner ${question.corner}`);
    dialog.close();
  },
  // A marker that follows this turn's own pass waits with it, so as not to close the line that the pass took.
  "[data-lay]"(_button, event) {
    const pass = drafted(question.corner);
    if (!pass || pass.line === "shortcut") return;
    event.preventDefault();
    draft.addParts(car(), draft.cornerParts(question.corner, { ...pass, undone: undefined }, "dirt"));
    dialog.close();
  },
};

document.addEventListener("click", (event) => {
  for (const [selector, handle] of Object.entries(BUTTONS)) {
    const button = event.target.closest(selector);
    if (!button) continue;
    handle(button, event);
    return show();
  }
});

tapping.listen(({ fields, button }) => {
  if (!tooFast?.inLastTurn || fields.get("kind") !== "amend" || !button?.closest("#crash")) return;
  fields.set("more_corners", tooFast.packed);
});

/** @param {PageEvents["close"]} event */
function endCrash({ target }) {
  if (target.id === "crash") tooFast = null;
  showCrash();
}
document.addEventListener("close", endCrash, true);
partChanged.listen(() => dialog.close());
draft.whenChanged(show);
