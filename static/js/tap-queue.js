// The taps that the server has yet to confirm. They outlive a reload, and every tab shares them.
import { Hook } from "./dom.js";
import { local } from "./storage.js";

/**
 * Phones hold taps that earlier releases stored, so no field may be renamed.
 * @typedef {object} Tap
 * @property {string} id Lets the server ignore a tap that it already has.
 * @property {number} number When it was made, in milliseconds. Each tap's is higher than the last one's.
 * @property {string} url
 * @property {string} body Its fields, as a query string.
 * @property {string | null} car
 * @property {string} label What the list of waiting taps calls it.
 * @property {string | null} [form] The id of the form that it came from.
 * @property {string[][]} [was] The names and values that the form goes back to if the tap is taken back.
 * @property {boolean} [quiet] It is left out of the list of waiting taps.
 * @property {boolean} [tried] It has been sent, so the server may have it.
 * @property {string} [trouble] What the server said when it could not take the tap just then.
 * @property {string} [refusal] The kind of refusal that it met.
 * @property {string} [question] The server's markup, which says why it was refused and offers answers.
 * @property {string} [askedBy] The release that was on the phone when the question came.
 * @property {string} [covers] An answer also serves the taps that were made up to this many milliseconds later.
 * @property {number} [early] The table's version at which it was too early. It is sent again at a later one.
 * @property {boolean} [patient] It waits for something that its driver has asked for, such as a seat.
 */

export const queueChanged = new Hook();

// Each tap has its own storage key, so that tabs never write over each other.
const prefix = `tap ${document.body.dataset.table} `;

/** Oldest first. */
export function waitingTaps() {
  const taps = local.keys(prefix).flatMap((key) => /** @type {Tap | null} */ (local.read(key)) ?? []);
  return taps.sort((a, b) => a.number - b.number);
}

/** @param {Tap} tap */
export const fieldsOfTap = (tap) => new URLSearchParams(tap.body);

/** @param {Tap} tap */
export const isForTheLog = (tap) => tap.url.endsWith("/actions");

/**
 * Whether a later tap waits for the same car.
 * @param {Tap} tap
 */
export const isFollowed = (tap) =>
  waitingTaps().some(({ car, number }) => car === tap.car && number > tap.number);

/** @param {Tap} tap */
function store(tap) {
  local.write(prefix + tap.id, tap);
  queueChanged.announce();
}

/**
 * @param {URLSearchParams} fields These are given the tap's id.
 * @param {Pick<Tap, "url" | "label"> & Partial<Tap>} details
 */
export function addTap(fields, details) {
  // crypto.randomUUID needs HTTPS.
  const id = [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("-");
  fields.set("id", id);
  const number = Math.max(Date.now(), ...waitingTaps().map((tap) => tap.number + 1));
  const tap = { id, number, body: fields.toString(), car: fields.get("car"), ...details };
  store(tap);
  return tap;
}

/**
 * A tap that has been taken back since it was read stays gone.
 * @param {Tap} tap
 * @param {Partial<Tap>} changes
 */
export function changeTap(tap, changes) {
  const present = waitingTaps().find(({ id }) => id === tap.id);
  if (present) store({ ...present, ...changes });
}

/** @param {Tap} tap */
export function removeTap(tap) {
  local.remove(prefix + tap.id);
  queueChanged.announce();
}

// Other modules and the styles read these classes.
function markPage() {
  const taps = waitingTaps();
  const isUnlogged = taps.some((tap) => !tap.quiet && isForTheLog(tap));
  document.body.classList.toggle("sending", taps.length > 0);
  document.body.classList.toggle("unlogged", isUnlogged);
}

window.addEventListener("storage", () => queueChanged.announce());
queueChanged.listen(markPage);
markPage();
