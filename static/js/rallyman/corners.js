// Taking a corner: its sheet, and its key among the corners ahead. The server says which lines are open.
import { add, cornerNumber, cornerParts, draftOf, packed, remove, waitingFields, whenChanged } from "./draft.js";

const one = (selector) => document.querySelector(selector);
const all = (selector) => document.querySelectorAll(selector);
const car = () => one("#ahead")?.dataset.car;
const keyFor = (corner) => one(`[data-corner="${corner}"]`);
const drafted = (corner) => draftOf(car())[`corner ${corner}`];
const outcomeOf = (corner) => draftOf(car())[`outcome ${corner}`]?.value;
const diceTapped = () => draftOf(car()).dice?.value.split(" ") ?? [];
// The corner whose sheet is open: {corner, step, logged, gear, line}. `logged` puts it in the last turn.
let asking = null;
// The corner that was too fast, while the crash sheet asks what came of it: {title, logged, sent}.
let tooFast = null;

// The furthest corner in the cards that wait to be sent.
function furthestWaiting() {
  const sent = waitingFields().filter((fields) => fields.get("car") === car()).flatMap((fields) => fields.get("corners")?.split(",") ?? []);
  return Math.max(0, ...sent.map((word) => parseInt(word) || 0));
}

function showAhead() {
  const behind = furthestWaiting();
  for (const key of all("#ahead [data-corner]")) {
    const corner = Number(key.dataset.corner);
    key.hidden = cornerNumber(corner) <= behind && !drafted(corner);
    key.setAttribute("aria-pressed", Boolean(drafted(corner)));
  }
}

function showLines(key) {
  const lines = new Map(key.dataset.lines.split(" ").map((line) => line.split(":")));
  const someLine = [...lines.values()].join("");
  for (const way of all("[data-way]")) {
    const line = way.dataset.way;
    for (const button of way.querySelectorAll("[data-gear]")) {
      const { gear } = button.dataset;
      const fits = line ? lines.get(line)?.includes(gear) : !someLine.includes(gear);
      button.hidden = gear > one("#ahead").dataset.gears;
      button.className = fits ? (line ? "open" : "danger") : line && someLine.includes(gear) ? "closed" : "gone";
    }
    way.hidden = !way.querySelector(":is(.open, .danger):not([hidden])");
  }
}

function showSheet() {
  const sheet = one("#corner");
  const key = asking && keyFor(asking.corner);
  if (!key) return sheet.close();
  const { stage, markers } = one("#ahead").dataset;
  one("#corner-when").hidden = !one("#corner-to-logged");
  sheet.querySelector("h2").textContent = key.dataset.title;
  for (const part of all("[data-step-of]")) part.hidden = !part.dataset.stepOf.split(" ").includes(asking.step);
  for (const when of all("[data-when]")) when.setAttribute("aria-pressed", (when.dataset.when === "logged") === asking.logged);
  for (const button of all("[data-step-of=one] [data-gear]")) button.dataset.gear = asking.gear;
  one("[data-gear-words]").textContent = one("[data-gear-words]").dataset.gearWords.replace("#", asking.gear);
  showLines(key);
  one("[data-untake]").hidden = !drafted(asking.corner);
  const value = new URLSearchParams({ kind: "dirt", car: car(), stage, corner: cornerNumber(asking.corner) });
  Object.assign(one("[data-lay]"), { value, hidden: markers === undefined || outcomeOf(asking.corner) === "dirt" });
}

// The corner's sheet has already said which turn the crash is in.
function showCrash() {
  const title = one("[data-too-fast]");
  if (!title) return;
  Object.assign(title, { hidden: !tooFast, textContent: tooFast?.title ?? "" });
  const asked = tooFast && one(`[data-in-turn=${tooFast.logged ? "logged" : "now"}]`);
  for (const part of all("[data-in-turn]")) part.hidden = Boolean(asked) && part !== asked;
}

function show() {
  showAhead();
  showCrash();
  if (one("#corner[open]")) showSheet();
}

// The gear that the tapped dice have reached. Where none is a gear die, only the server knows.
function gearReached() {
  const dice = diceTapped();
  return dice.findLast(Number) ?? (dice.length ? one("#dice:not(.changed) [data-in-gear]")?.dataset.inGear : undefined);
}

// A marker that was laid by hand stays when the line or the gear is changed. What came of a shortcut does not.
function take(answer) {
  const { corner, gear, line } = asking;
  const logged = asking.logged && Boolean(one("#corner-to-logged"));
  const outcome = answer ?? (drafted(corner)?.line === "shortcut" ? undefined : outcomeOf(corner));
  const sent = packed(corner, { gear, line }, outcome);
  one("#corner").close();
  if (!logged) {
    remove(car(), `corner ${corner}`);
    add(car(), cornerParts(corner, { gear, line, afterDice: diceTapped().length }, outcome));
  }
  if (!line) {
    const { tooFastWords } = one("[data-too-fast-words]").dataset;
    tooFast = { logged, sent, title: `${one("#corner h2").textContent}${document.body.dataset.colon}${tooFastWords} ${gear}` };
    one("#crash").showModal();
  } else if (logged) {
    const button = one("#corner-to-logged");
    button.value = new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(button.value)), more_corners: sent });
    button.click();
  }
}

const behaviours = {
  "[data-corner]"(key) {
    const gear = gearReached();
    asking = { corner: Number(key.dataset.corner), gear, step: gear ? "one" : "grid", logged: false };
    one("#corner").showModal();
  },
  "[data-when]"(button) {
    asking.logged = button.dataset.when === "logged";
    if (asking.logged) asking.step = "grid";
  },
  "[data-go]": (button) => (asking.step = button.dataset.go),
  "#corner [data-gear]"(button) {
    const way = button.closest("[data-way]").dataset;
    Object.assign(asking, { gear: button.dataset.gear, line: way.way });
    if (way.way === "shortcut") asking.step = "outcome";
    else take();
  },
  "[data-outcome]": (button) => take(button.dataset.outcome),
  "[data-untake]"() {
    remove(car(), `corner ${asking.corner}`);
    one("#corner").close();
  },
  // A marker that follows this turn's own pass waits with it, so as not to close the line that the pass took.
  "[data-lay]"(_button, event) {
    const { corner } = asking;
    if (!drafted(corner) || drafted(corner).line === "shortcut") return;
    event.preventDefault();
    add(car(), cornerParts(corner, { ...drafted(corner), undone: undefined }, "dirt"));
    one("#corner").close();
  },
};

document.addEventListener("click", (event) => {
  for (const [selector, behave] of Object.entries(behaviours)) {
    const control = event.target.closest(selector);
    if (!control) continue;
    behave(control, event);
    return show();
  }
});

document.addEventListener("tapping", ({ detail: { fields, button } }) => {
  if (tooFast?.logged && fields.get("kind") === "amend" && button?.closest("#crash")) fields.set("more_corners", tooFast.sent);
});
document.addEventListener("close", ({ target }) => {
  if (target.id === "crash") tooFast = null;
  showCrash();
}, true);
document.addEventListener("started", () => one("#corner")?.close());
whenChanged(show);
