// A turn in the making: all that waits on this phone for a car's next time card. There is one draft for each car and stage.
//
// A draft is an object of parts, by name:
//   attack       {value}: the number of dice, or true when the tapped dice give that number
//   spent        {value}: tokens
//   secured      {value}: dice
//   dice         {value}: such as "1 2 G"
//   corner KEY   {gear, line, afterDice}: `line` is "" for a corner that was too fast
//   outcome KEY  {value}: "dirt" or "flat". A flat stays by itself if its corner is taken out of the notes.
// A corner goes by its key, as another phone can change its number. A part that Undo brought back has `undone`, the turn's entry.
// Every part has `seen`, the latest entry that the phone showed when it was tapped.

const WAYS_TO_ROLL = ["attack", "spent", "secured"];
// For a browser that has no storage, or none left.
const unstored = new Map();

// What the server says of the stage and the cars on this page. See views/rallyman/drafts.py.
export const known = () => JSON.parse(document.getElementById("drafts")?.dataset.known ?? '{"corners": [], "cars": {}}');
export const waitingFields = () => tapQueue.all().map((tap) => new URLSearchParams(tap.body));
export const cornerKeyOf = (name) => Number(name.split(" ")[1]);
export const cornerNumber = (key, corners = known().corners) => corners.indexOf(key) + 1;

const prefix = `draft ${document.body.dataset.table} `;
const storedAs = (car, stage) => `${prefix}${car} ${stage}`;
const firstSeen = (parts) => Math.min(...Object.values(parts).map((part) => part.seen));
const only = (parts, wanted) => Object.fromEntries(Object.entries(parts).filter(([name, part]) => wanted(name, part)));

function read(car, stage) {
  try {
    return unstored.get(storedAs(car, stage)) ?? JSON.parse(localStorage[storedAs(car, stage)]);
  } catch {
    return {};
  }
}

export function write(car, tapped, stage = known().stage) {
  const key = storedAs(car, stage);
  const seen = Number(document.getElementById("view").dataset.entry);
  const parts = Object.fromEntries(Object.entries(tapped).map(([name, part]) => [name, { seen, ...part }]));
  try {
    if (Object.keys(parts).length) localStorage.setItem(key, JSON.stringify(parts));
    else localStorage.removeItem(key);
    unstored.delete(key);
  } catch {
    unstored.set(key, parts);
  }
  document.dispatchEvent(new Event("drafted"));
}

function isOvertaken(car) {
  const { stage, cars } = known();
  return cars[car]?.byAnother && cars[car].lastTurn > firstSeen(read(car, stage));
}

// The drafts that no card will take as they were meant: another phone has logged their card, or their stage is over.
export function leftOver() {
  const now = known();
  let keys = [...unstored.keys()];
  try {
    keys = [...keys, ...Object.keys(localStorage)];
  } catch {}
  return keys.filter((key) => key.startsWith(prefix)).flatMap((key) => {
    const [car, number] = key.slice(prefix.length).split(" ");
    const [stage, parts] = [Number(number), read(car, number)];
    const hasEnded = now.isOver && (!now.cars[car] || firstSeen(parts) < now.askBefore);
    const isLeft = stage === now.stage ? isOvertaken(car) || hasEnded : stage < now.stage;
    // What Undo brought back was tapped before its turn, which may have been put back since.
    const seen = Math.min(...Object.values(parts).map((part) => (part.undone ? part.undone - 1 : part.seen)));
    return isLeft && Object.keys(parts).length ? [{ car, stage, parts, seen }] : [];
  });
}

// A car's draft, without what the log already holds: a corner that a turn has taken, or a turn that was put back.
// It is empty for a car whose chips are not on the page, so nothing unseen can go with a card.
export function draftOf(car) {
  const { stage, corners, cars } = known();
  if (!cars[car]) return {};
  const { lastTurn, corners: loggedCorners } = cars[car];
  const waiting = waitingFields();
  const undoing = waiting.some((fields) => fields.get("kind") === "undo" && Number(fields.get("entry")) === lastTurn);
  const added = waiting.filter((fields) => Number(fields.get("entry")) === lastTurn).map((fields) => corners[parseInt(fields.get("more_corners")) - 1]);
  const logged = [...(undoing ? [] : loggedCorners), ...added];
  return only(read(car, stage), (name, part) => {
    const corner = cornerKeyOf(name);
    const noLongerNoted = !corners.includes(corner) && part.value !== "flat";
    if (corner && (noLongerNoted || logged.includes(corner))) return false;
    return undoing || part.undone !== lastTurn;
  });
}

// A turn is rolled in one way, so each of those parts takes the place of the others.
function joined(parts, more) {
  const replacesRoll = WAYS_TO_ROLL.some((name) => name in more);
  return { ...only(parts, (name) => !(replacesRoll && WAYS_TO_ROLL.includes(name))), ...more };
}

export const add = (car, parts) => write(car, joined(draftOf(car), parts));

// A corner's outcome goes with the corner.
export function remove(car, ...names) {
  const gone = names.flatMap((name) => [name, name.replace("corner", "outcome")]);
  write(car, only(draftOf(car), (name) => !gone.includes(name)));
}

// The parts of a turn that is taken back join the draft. Those of a later turn, undone before it, leave.
export function bringBack(fields, undone) {
  const [car, stage] = [fields.get("car"), Number(fields.get("stage"))];
  if (stage !== known().stage) return;
  const parts = Object.entries(partsOf(fields)).map(([name, part]) => [name, { ...part, undone }]);
  write(car, joined(only(read(car, stage), (_, part) => !part.undone), Object.fromEntries(parts)));
}

// How a corner was taken, as the server reads it.
export const packed = (key, { gear, line }, outcome, numberOf = cornerNumber) => [numberOf(key), gear, line, outcome ?? (line === "shortcut" ? "clear" : "")].join("-");

export const isLoneFlat = (name, parts) => parts[name].value === "flat" && !parts[`corner ${cornerKeyOf(name)}`];

// The fields of a `turn` that say what the parts say.
export function fieldsOf(parts, numberOf = cornerNumber) {
  const { attack, spent, secured, dice } = parts;
  const keys = Object.keys(parts).filter((name) => name.startsWith("corner")).map(cornerKeyOf).sort((a, b) => numberOf(a) - numberOf(b));
  return {
    attack: attack ? "true" : "",
    rolled: dice || attack?.value === true ? "" : attack?.value ?? "",
    spent: spent?.value ?? "",
    secured: secured?.value ?? "",
    dice: dice?.value ?? "",
    punctures: Object.keys(parts).filter((name) => isLoneFlat(name, parts)).length || "",
    corners: keys.map((key) => packed(key, parts[`corner ${key}`], parts[`outcome ${key}`]?.value, numberOf)).join(","),
  };
}

// The reverse of `fieldsOf`.
function partsOf(fields) {
  const number = (name) => Number(fields.get(name));
  const values = { attack: number("rolled") || fields.get("attack") === "true", spent: number("spent"), secured: number("secured"), dice: fields.get("dice") };
  const parts = Object.fromEntries(Object.entries(values).filter(([, value]) => value).map(([name, value]) => [name, { value }]));
  for (const word of fields.get("corners")?.split(",") ?? []) {
    const [corner, gear, line, outcome] = word.split("-");
    const key = known().corners[corner - 1];
    if (key) Object.assign(parts, cornerParts(key, { gear, line }, outcome));
  }
  return parts;
}

export function cornerParts(key, taken, outcome) {
  return { [`corner ${key}`]: taken, ...(["dirt", "flat"].includes(outcome) && { [`outcome ${key}`]: { value: outcome } }) };
}

// Calls `show` now, and whenever a draft or the view around it may have changed.
export function whenChanged(show) {
  for (const name of ["drafted", "drawn", "queued", "cleared", "previewed", "htmx:after:settle"]) document.addEventListener(name, show);
  show();
}

// What the log now holds is dropped for good, so that it cannot come back after later turns. Another phone's card may lack
// some of it, such as a corner's flat, so left-over.js compares the two.
document.addEventListener("drawn", () => {
  const { stage, cars } = known();
  for (const car of Object.keys(cars).filter((car) => !isOvertaken(car))) {
    if (JSON.stringify(draftOf(car)) !== JSON.stringify(read(car, stage))) write(car, draftOf(car));
  }
});
