// A turn in the making: all that waits on this phone for a car's next time card. There is one draft for each car
// and stage.
import { find, Hook } from "../dom.js";
import { previewed } from "../forms.js";
import { local, session } from "../storage.js";
import { fieldsOfTap, queueChanged, waitingTaps } from "../tap-queue.js";
import { formCleared } from "../taps.js";
import { drawn, editedLocally, view } from "../view.js";

/**
 * A draft is an object of parts, by name. Phones hold drafts that earlier releases stored, so no name may change.
 *
 *     attack      {value}: the number of dice, or true when the tapped dice give that number
 *     spent       {value}: tokens
 *     secured     {value}: dice
 *     dice        {value}: such as "1 2 G"
 *     corner ID   {gear, line, afterDice}
 *     outcome ID  {value}: "dirt" or "flat". A flat stays by itself if its corner is taken out of the notes.
 *
 * A corner goes by its id, as another phone can change its number.
 * @typedef {Record<string, Part>} Draft
 */

/**
 * @typedef {object} Part
 * @property {string | number | boolean} [value]
 * @property {string} [gear]
 * @property {string} [line] It is "" for a corner that was too fast.
 * @property {number} [afterDice] How many dice had been tapped when the corner was.
 * @property {number} [seen] The latest entry that the phone showed when this part was tapped.
 * @property {number} [undone] The entry of the turn that Undo brought this part back from.
 */

/**
 * What the server says of the stage and the cars on this page. See `known` in views/rallyman/drafts.py.
 * @typedef {object} Known
 * @property {number} stage
 * @property {number[]} corners Their ids, in driving order.
 * @property {string} attack This edition's word for an attack.
 * @property {Record<string, { lastTurn: number, corners: number[], byAnother?: true } | undefined>} cars
 * @property {true} [isOver]
 * @property {number} [askBefore]
 */

/** @typedef {{ car: string, stage: number, parts: Draft, seen: number }} LeftOver */

const WAYS_TO_ROLL = ["attack", "spent", "secured"];
const { table } = document.body.dataset;
const prefix = `draft ${table} `;

export const draftChanged = new Hook();

/** @returns {Known} */
export const known = () => JSON.parse(find("#drafts")?.dataset.known ?? '{"corners": [], "cars": {}}');
export const waitingFields = () => waitingTaps().map(fieldsOfTap);

/** @param {string} name A part's. For a part that is about no corner, the id is NaN. */
export const cornerIdOf = (name) => Number(name.split(" ")[1]);

/** @param {number} id */
export const cornerNumber = (id, corners = known().corners) => corners.indexOf(id) + 1;

/** @param {Draft} parts */
const firstSeen = (parts) => Math.min(...Object.values(parts).map((part) => Number(part.seen)));

/**
 * @param {Draft} parts
 * @param {(name: string, part: Part) => boolean} isWanted
 */
const only = (parts, isWanted) =>
  Object.fromEntries(Object.entries(parts).filter((entry) => isWanted(...entry)));

/**
 * @param {Draft} parts
 * @param {(part: Part) => Part} change
 */
export function withEach(parts, change) {
  return Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, change(part)]));
}

/**
 * @param {string} car
 * @param {number} stage
 */
const read = (car, stage) => /** @type {Draft} */ (local.read(`${prefix}${car} ${stage}`) ?? {});

/**
 * @param {string} car
 * @param {Draft} parts
 */
export function writeDraft(car, parts, stage = known().stage) {
  const key = `${prefix}${car} ${stage}`;
  const seen = Number(view().dataset.entry);
  const stored = withEach(parts, (part) => ({ seen, ...part }));
  if (Object.keys(stored).length) local.write(key, stored);
  else local.remove(key);
  draftChanged.announce();
  editedLocally.announce();
}

/**
 * Whether another phone has logged this car's card since its draft was begun.
 * @param {string} car
 */
function isOvertaken(car) {
  const { stage, cars } = known();
  return cars[car]?.byAnother && cars[car].lastTurn > firstSeen(read(car, stage));
}

/**
 * The drafts that no card will take as they were meant: another phone has logged their card, or their stage is over.
 * @returns {LeftOver[]}
 */
export function leftOverDrafts() {
  const now = known();
  return local.keys(prefix).flatMap((key) => {
    const [car, number] = key.slice(prefix.length).split(" ");
    const stage = Number(number);
    const parts = read(car, stage);
    const hasEnded = now.isOver && (!now.cars[car] || firstSeen(parts) < Number(now.askBefore));
    const isLeft = stage === now.stage ? isOvertaken(car) || hasEnded : stage < now.stage;
    // What Undo brought back was tapped before its turn, which may have been put back since.
    const seen = firstSeen(withEach(parts, (part) => (part.undone ? { seen: part.undone - 1 } : part)));
    return isLeft && Object.keys(parts).length ? [{ car, stage, parts, seen }] : [];
  });
}

/**
 * A car's draft, without what the log already holds: a corner that a turn has taken, or a turn that was put back.
 * It is empty for a car whose chips are not on the page, so nothing unseen can go with a card.
 * @param {string} car
 * @returns {Draft}
 */
export function draftOf(car) {
  const { stage, corners, cars } = known();
  if (!cars[car]) return {};
  const { lastTurn, corners: loggedCorners } = cars[car];
  const corrections = waitingFields().filter((fields) => Number(fields.get("entry")) === lastTurn);
  const isUndoing = corrections.some((fields) => fields.get("kind") === "undo");
  const added = corrections.map((fields) => corners[parseInt(fields.get("more_corners") ?? "") - 1]);
  const logged = [...(isUndoing ? [] : loggedCorners), ...added];
  return only(read(car, stage), (name, part) => {
    const corner = cornerIdOf(name);
    const isNoLongerNoted = !corners.includes(corner) && part.value !== "flat";
    if (corner && (isNoLongerNoted || logged.includes(corner))) return false;
    return isUndoing || part.undone !== lastTurn;
  });
}

/**
 * A turn is rolled in one way, so each of those parts takes the place of the others.
 * @param {Draft} parts
 * @param {Draft} more
 */
function joined(parts, more) {
  const replacesRoll = WAYS_TO_ROLL.some((name) => name in more);
  return { ...only(parts, (name) => !(replacesRoll && WAYS_TO_ROLL.includes(name))), ...more };
}

/**
 * @param {string} car
 * @param {Draft} parts
 */
export const addParts = (car, parts) => writeDraft(car, joined(draftOf(car), parts));

/**
 * A corner's outcome goes with the corner.
 * @param {string} car
 * @param {string[]} names
 */
export function removeParts(car, ...names) {
  const gone = names.flatMap((name) => [name, name.replace("corner", "outcome")]);
  const rest = only(draftOf(car), (name) => !gone.includes(name));
  writeDraft(car, rest);
}

/**
 * The parts of a turn that is taken back join the draft. Those of a later turn, undone before it, leave.
 * @param {URLSearchParams} fields The turn's.
 * @param {number} [undone] Its entry, if it was logged.
 */
export function bringBack(fields, undone) {
  const car = fields.get("car") ?? "";
  const stage = Number(fields.get("stage"));
  if (stage !== known().stage) return;
  const tapped = only(read(car, stage), (_, part) => !part.undone);
  const broughtBack = withEach(partsOf(fields), (part) => ({ ...part, undone }));
  writeDraft(car, joined(tapped, broughtBack));
}

/**
 * @param {number} id
 * @param {Part} taken
 * @param {Part["value"]} outcome
 * @returns {Draft}
 */
export function cornerParts(id, taken, outcome) {
  const hasOutcome = outcome === "dirt" || outcome === "flat";
  return { [`corner ${id}`]: taken, ...(hasOutcome && { [`outcome ${id}`]: { value: outcome } }) };
}

/**
 * How a corner was taken, as the server reads it.
 * @param {number} number
 * @param {Part} taken
 * @param {Part["value"]} outcome
 */
export function packCorner(number, { gear, line }, outcome) {
  return [number, gear, line, outcome ?? (line === "shortcut" ? "clear" : "")].join("-");
}

/**
 * Whether a part is a flat tyre whose corner is not in the draft.
 * @param {string} name
 * @param {Draft} parts
 */
export const isLoneFlat = (name, parts) =>
  parts[name].value === "flat" && !parts[`corner ${cornerIdOf(name)}`];

/**
 * The fields of a `turn` that say what the parts say.
 * @param {Draft} parts
 * @param {(id: number) => number} numberOf
 * @returns {Record<string, string>}
 */
export function fieldsOf(parts, numberOf = cornerNumber) {
  const { attack, spent, secured, dice } = parts;
  const names = Object.keys(parts);
  const corners = names
    .filter((name) => name.startsWith("corner"))
    .map(cornerIdOf)
    .sort((a, b) => numberOf(a) - numberOf(b))
    .map((id) => packCorner(numberOf(id), parts[`corner ${id}`], parts[`outcome ${id}`]?.value));
  return {
    attack: attack ? "true" : "",
    rolled: dice || attack?.value === true ? "" : String(attack?.value ?? ""),
    spent: String(spent?.value ?? ""),
    secured: String(secured?.value ?? ""),
    dice: String(dice?.value ?? ""),
    punctures: String(names.filter((name) => isLoneFlat(name, parts)).length || ""),
    corners: corners.join(","),
  };
}

/**
 * The reverse of `fieldsOf`.
 * @param {URLSearchParams} fields
 */
function partsOf(fields) {
  const values = {
    attack: Number(fields.get("rolled")) || fields.get("attack") === "true",
    spent: Number(fields.get("spent")),
    secured: Number(fields.get("secured")),
    dice: fields.get("dice"),
  };
  /** @type {Draft} */
  const parts = {};
  for (const [name, value] of Object.entries(values)) if (value) parts[name] = { value };
  for (const packed of fields.get("corners")?.split(",") ?? []) {
    const [number, gear, line, outcome] = packed.split("-");
    const id = known().corners[Number(number) - 1];
    if (id) Object.assign(parts, cornerParts(id, { gear, line }, outcome));
  }
  return parts;
}

/**
 * Calls `show` now, and whenever a draft or the view around it may have changed.
 * @param {() => void} show
 */
export function whenChanged(show) {
  for (const hook of [draftChanged, drawn, queueChanged, formCleared, previewed]) hook.listen(show);
  document.addEventListener("htmx:after:settle", show);
  show();
}

// What the log now holds is dropped for good, so that it cannot come back after later turns. Another phone's card
// may lack some of it, such as a corner's flat, so left-over.js compares the two.
drawn.listen(() => {
  const { stage, cars } = known();
  for (const car of Object.keys(cars).filter((car) => !isOvertaken(car))) {
    if (JSON.stringify(draftOf(car)) !== JSON.stringify(read(car, stage))) writeDraft(car, draftOf(car));
  }
});

/** An earlier release kept a card's roll and its corners in `sessionStorage`. They become drafts. */
function moveOldDrafts() {
  /** @type {Record<string, Draft>} By car and stage, such as "red 1". */
  const drafts = {};
  const roll = /** @type {{ armedFor: string, values: string[][] } | null} */ (
    session.read(`armed ${table}`)
  );
  session.remove(`armed ${table}`);
  for (const [name, text] of roll?.values ?? []) {
    const whose = roll?.armedFor.replace("-", " ") ?? "";
    if (Number(text)) (drafts[whose] ??= {})[name === "rolled" ? "attack" : name] = { value: Number(text) };
  }
  for (const key of session.keys(`corners ${table} `)) {
    const whose = key.split(" ").slice(2).join(" ");
    const corners = /** @type {(Part & { corner: number, outcome?: string })[] | null} */ (session.read(key));
    session.remove(key);
    for (const { corner, gear, line, outcome } of corners ?? []) {
      Object.assign((drafts[whose] ??= {}), cornerParts(corner, { gear, line }, outcome));
    }
  }
  for (const [whose, parts] of Object.entries(drafts)) {
    const [car, stage] = whose.split(" ");
    writeDraft(car, parts, Number(stage));
  }
}

try {
  moveOldDrafts();
} catch {
  // What cannot be read is dropped, and must not stop the page from taking taps.
}
