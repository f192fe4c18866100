// Making a tap and sending it. A tap is stored on the phone first, and stays there until the server has it.
/** @import { Tap } from "./tap-queue.js" */
import { all, fieldOf, find, Hook, inputs, valuesOf } from "./dom.js";
import { requestPreview } from "./forms.js";
import { pressEnded } from "./presses.js";
import {
  addTap,
  changeTap,
  fieldsOfTap,
  isFollowed,
  isForTheLog,
  removeTap,
  waitingTaps,
} from "./tap-queue.js";
import { draw, drawn, editedLocally, reconnected, view, viewVersion } from "./view.js";

const DOUBLE_TAP_MS = 500;
const REPLY_MS = 5000;
const RETRY_MS = 700;
const CHECK_MS = 2000;

/**
 * @typedef {object} NewTap
 * @property {URLSearchParams} fields
 * @property {HTMLButtonElement | null} button
 * @property {string[]} words The parts of its label.
 */

/**
 * A tap is about to be stored. A game can add to its fields and words.
 * @type {Hook<NewTap>}
 */
export const tapping = new Hook();
/**
 * A tap has been stored.
 * @type {Hook<NewTap>}
 */
export const tapped = new Hook();
/**
 * A tap will not be logged after all: it was taken back, or given up after a refusal.
 * @type {Hook<Tap>}
 */
export const tapDropped = new Hook();
/** A form has been emptied for its next entry. */
export const formCleared = new Hook();

const { query, release, colon } = document.body.dataset;
/**
 * The forms that stay open until their tap is answered, so that a mistake can be shown by its field. By tap id.
 * @type {Map<string, HTMLFormElement>}
 */
const openForms = new Map();
/** @type {{ control: string, at: number } | null} */
let lastTap = null;
/** @type {AbortController | null} */
let sending = null;

/**
 * @param {HTMLFormElement} form
 * @param {Iterable<string[]>} values
 */
function setValues(form, values) {
  for (const [name, value] of values) {
    const field = fieldOf(form, name);
    if (field) field.value = value;
  }
  for (const field of inputs("[data-follows]", form)) {
    field.value = fieldOf(form, field.dataset.follows ?? "")?.value ?? "";
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {Iterable<string[]>} nextValues What the form starts its next entry with.
 */
function clear(form, nextValues = []) {
  form.closest("dialog")?.close();
  for (const note of all(".fault", form)) note.hidden = true;
  if (form.matches("[data-draft]")) {
    // Resetting this form would bring back what was just sent, as its preview has made that its default.
    for (const field of inputs("input:not([data-stays] *)", form)) {
      if (field.matches("[type=number], [data-clears]")) field.value = "";
      else field.checked = false;
    }
    setValues(form, nextValues);
    form.classList.add("changed");
    form.dataset.sent = String(performance.now());
  } else {
    form.reset();
  }
  formCleared.announce();
  editedLocally.announce();
}

/**
 * A label can name a field in braces, for what was picked since the button was drawn.
 * @param {HTMLButtonElement | null} button
 * @param {URLSearchParams} fields
 */
function labelOf(button, fields) {
  const given = button?.closest("[data-label]")?.dataset.label || button?.getAttribute("aria-label");
  const what = (given || button?.innerText || "")
    .replace(/\{(\w+)\}/g, (_, name) => fields.getAll(name).join("+"))
    .replace(/\s+/g, " ")
    .trim();
  const driver = fields.get("kind") !== "join" && find("#act")?.dataset[fields.get("car") ?? ""];
  return driver ? driver + colon + what : what;
}

/**
 * The server drew the form knowing nothing of its taps that still wait, so what it worked out may be wrong.
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} fields
 */
function allowForWaitingTaps(form, fields) {
  const waiting = waitingTaps().filter((tap) => tap.car && tap.car === fields.get("car"));
  if (waiting.length || form.matches(".changed")) {
    for (const { name } of inputs("[data-previewed]", form)) fields.delete(name);
  }
  const fromThisForm = waiting.filter((tap) => tap.form === form.getAttribute("id"));
  for (const { name, value } of inputs("[data-counts]", form)) {
    const counts = fromThisForm.map((tap) => Number(fieldsOfTap(tap).get(name)) + 1);
    fields.set(name, String(Math.max(Number(value), ...counts)));
  }
}

/**
 * A button named `tap` carries several fields, which take the place of the form's own.
 * @param {URLSearchParams} fields
 * @param {HTMLButtonElement | null} button
 */
export function addButtonFields(fields, button) {
  if (button?.name === "tap") for (const pair of new URLSearchParams(button.value)) fields.set(...pair);
  else if (button?.name) fields.append(button.name, button.value);
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} button
 */
function makeTap(form, button) {
  const fields = valuesOf(form);
  if (form.closest("#view") && fields.has("seen")) fields.set("seen", view().dataset.entry ?? "");
  allowForWaitingTaps(form, fields);
  const counts = inputs("[data-counts]", form).map(({ name }) => [name, fields.get(name) ?? ""]);
  addButtonFields(fields, button);
  const [url] = (button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "").split("?");
  const newTap = { fields, button, words: [labelOf(button, fields)] };
  tapping.announce(newTap);
  const followed = inputs("[data-follows]", form).map(({ dataset, value }) => [dataset.follows ?? "", value]);
  const label = newTap.words.join(", ");
  const tap = addTap(fields, { url, label, form: form.getAttribute("id"), was: [...counts, ...followed] });
  tapped.announce(newTap);

  // An undo sets the turn form back too, in case no new one can be fetched.
  /** @type {HTMLFormElement | null} */
  const turnForm = find("form[data-draft]");
  if (turnForm && button?.dataset.rewinds) clear(turnForm, new URLSearchParams(button.dataset.rewinds));

  if (form.matches("[data-typed]") && waitingTaps().length === 1) {
    openForms.set(tap.id, form);
  } else {
    if (!button?.closest("[data-stays-open]")) button?.closest("dialog")?.close();
    const nextCounts = counts.map(([name, value]) => [name, String(Number(value) + 1)]);
    clear(form, [...nextCounts, ...new URLSearchParams(button?.dataset.then)]);
  }
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button, timeStamp } = event;
  if (!form.matches("[data-queue]")) return;
  event.preventDefault();
  // A field named `id` would hide `form.id`.
  const control = `${form.getAttribute("id")} ${button?.value}`;
  const isDouble = control === lastTap?.control && timeStamp - lastTap.at < DOUBLE_TAP_MS;
  if ((isDouble && !button?.matches("[data-repeat]")) || [...openForms.values()].includes(form)) return;
  lastTap = { control, at: timeStamp };
  makeTap(form, button);
  navigator.vibrate?.(10);
  sendNext();
});

// Whatever is confirmed after a new choice is a new tap.
document.addEventListener("input", () => (lastTap = null));

/**
 * Drops a waiting tap, and sets its form back to where it was.
 * @param {Tap} tap
 */
export function takeBack(tap) {
  tapDropped.announce(tap);
  // A press of the same button is now meant, however soon it comes.
  lastTap = null;
  const form = document.getElementById(tap.form ?? "");
  if (form instanceof HTMLFormElement) setValues(form, tap.was ?? []);
  editedLocally.announce();
  removeTap(tap);
  sendNext();
}

/**
 * What came of sending a tap. A refusal's `data-` attributes are copied into it.
 * @typedef {object} Answer
 * @property {string} [view] The new view, if the server took the tap.
 * @property {boolean} [isTemporary] The same tap may get through later.
 * @property {string} [message]
 * @property {string} [question]
 * @property {string} [refusal]
 * @property {string} [field] The name of the field that is wrong.
 * @property {string} [covers]
 * @property {string} [pressing] The tap is early, but its driver must be asked now.
 */

/**
 * @param {Tap} tap
 * @returns {Promise<Answer>}
 */
async function post(tap) {
  const fields = fieldsOfTap(tap);
  if (tap.car && isFollowed(tap) && !fields.has("followed")) fields.set("followed", "true");
  if (tap.car && isForTheLog(tap)) fields.set("waited", String(Math.max(0, Date.now() - tap.number)));
  sending = new AbortController();
  const timer = setTimeout(() => sending?.abort(), REPLY_MS);
  try {
    const response = await fetch(`${tap.url}?${query}`, {
      method: "POST",
      body: fields,
      headers: { "HX-Request": "true", Accept: "text/html" },
      signal: sending.signal,
    });
    const text = await response.text();
    await pressEnded();
    // A Wi-Fi login page answers 200 too, so only our own view counts as a confirmation.
    if (response.ok && text.includes('id="view"')) return { view: text };
    const refusal = find("[data-refusal]", new DOMParser().parseFromString(text, "text/html"));
    if (!refusal) return { isTemporary: true, message: "" };
    const isTemporary = response.status === 429 || response.status >= 500;
    return { isTemporary, ...refusal.dataset, message: refusal.textContent, question: text };
  } catch {
    return { isTemporary: true, message: "" };
  } finally {
    clearTimeout(timer);
    sending = null;
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {Answer} answer
 */
function showMistake(form, { field, message }) {
  // A form in the live view brings its own note, which has an id so that a push leaves it alone.
  const note = find(".fault", form) ?? document.createElement("p");
  Object.assign(note, { className: "fault", textContent: message, hidden: false });
  note.setAttribute("role", "alert");
  const row = field ? find(`[name="${CSS.escape(field)}"]`, form)?.closest("form > *") : null;
  if (!note.id) (row && !row.matches("input") ? row : form.lastElementChild)?.after(note);
  note.scrollIntoView({ block: "nearest" });
}

// A refused tap holds up all others. An early one holds up only its own car's, until the table has changed.
function nextToSend() {
  const heldCars = new Set();
  for (const tap of waitingTaps()) {
    if (tap.question && !tap.early) return null;
    if (Number(tap.early) >= viewVersion() || heldCars.has(tap.car)) heldCars.add(tap.car);
    else return tap;
  }
  return null;
}

/**
 * @param {Tap} tap
 * @param {Answer} answer
 * @param {number} version The table's version when the tap was sent.
 */
function noteRefusal(tap, { question, refusal, covers, pressing }, version) {
  const isEarly = (refusal === "not_yet" && !pressing) || (tap.patient && refusal === "forbidden");
  changeTap(tap, {
    question,
    refusal,
    covers,
    askedBy: release,
    early: isEarly ? version : undefined,
    trouble: "",
  });
  requestPreview();
}

/**
 * Sends the waiting taps, one at a time. It is safe to call at any moment.
 * @returns {Promise<void>}
 */
export async function sendNext() {
  const tap = !sending && nextToSend();
  if (!tap) return;
  const version = viewVersion();
  const posted = post(tap);
  if (!tap.tried) changeTap(tap, { tried: true });
  const answer = await posted;
  const form = openForms.get(tap.id);
  openForms.delete(tap.id);
  if (answer.refusal === "invalid" && form?.isConnected && form.offsetParent) {
    removeTap(tap);
    showMistake(form, answer);
    return sendNext();
  }
  if (form) clear(form);
  if (answer.view) {
    removeTap(tap);
    draw(answer.view, { isLoggedTap: isForTheLog(tap) });
  } else if (answer.isTemporary) {
    setTimeout(sendNext, RETRY_MS);
    return changeTap(tap, { trouble: answer.message });
  } else {
    noteRefusal(tap, answer, version);
  }
  return sendNext();
}

// A request that was sent on a network that is gone will never be answered.
reconnected.listen(() => (sending ? sending.abort() : sendNext()));
drawn.listen(sendNext);
setInterval(sendNext, CHECK_MS);

// The answers to another release's question may mean something else now, so the server is asked again.
for (const tap of waitingTaps()) {
  if (tap.question && tap.askedBy !== release) changeTap(tap, { question: undefined, early: undefined });
}
sendNext();
