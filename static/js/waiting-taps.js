// Showing the taps that wait, taking one back, and asking about one that the server refused.
/** @import { Tap } from "./tap-queue.js" */
import { all, find, get, valuesOf } from "./dom.js";
import { previewed } from "./forms.js";
import { addTap, changeTap, fieldsOfTap, queueChanged, removeTap, waitingTaps } from "./tap-queue.js";
import { addButtonFields, sendNext, takeBack, tapDropped } from "./taps.js";
import { drawn, viewVersion } from "./view.js";

const SHOW_AFTER_MS = 400;
const { table, partName = "" } = document.body.dataset;
const banner = get("#waiting");
/** @type {HTMLDialogElement} */
const listDialog = get("#waiting-list");
/** @type {HTMLDialogElement} */
const refusalDialog = get("#refusal");

const listedTaps = () => waitingTaps().filter((tap) => !tap.quiet);
const refusedTap = () => waitingTaps().find((tap) => tap.question && !tap.early);

/** @param {Tap} tap */
const row = (tap) =>
  Object.assign(document.createElement("li"), { className: "row", textContent: tap.label });

/**
 * The taps that wait behind one for the same car, in the same stage or race. One answer can serve them all.
 * @param {Tap} tap
 */
function tapsBehind(tap) {
  const part = fieldsOfTap(tap).get(partName);
  const covers = Number(tap.covers ?? Infinity);
  return listedTaps()
    .filter(({ number }) => number > tap.number && !(number - tap.number > covers))
    .filter((other) => other.car === tap.car && fieldsOfTap(other).get(partName) === part);
}

/**
 * The server's own markup says why, and offers the answers. It is left alone while it is being filled in.
 * @param {HTMLDialogElement} dialog
 * @param {Tap} [tap]
 */
function showQuestion(dialog, tap) {
  const form = get("[data-answers]", dialog);
  const about = `${tap?.id} ${tap?.body}`;
  if (form.dataset.answers === about) return;
  form.dataset.answers = about;
  form.innerHTML = tap?.question ?? "";
  form.hidden = !tap;
}

/** @param {Tap[]} taps */
function showBanner(taps) {
  const wait = taps.length ? taps[0].number + SHOW_AFTER_MS - Date.now() : 0;
  if (wait > 0) setTimeout(show, wait + 20);
  banner.hidden = !taps.length || wait > 0 || Boolean(refusedTap());
  document.body.classList.toggle("behind", !banner.hidden);
  // The banner lies over the heading, so it says which stage or race the phone is on.
  const part = find("#act")?.dataset.partTitle;
  get("[data-part]", banner).textContent = part ? `${part} · ` : "";
  get("[data-count]", banner).textContent = String(taps.length);
  get("[data-newest]", banner).textContent = taps[0]?.trouble || taps.at(-1)?.label || "";
}

/**
 * While a car's taps wait, the view is behind the table. So buttons that the view would hold back are offered.
 * @param {Tap[]} taps
 */
function offerButtons(taps) {
  const isBehind = (car = "") => !banner.hidden && taps.some((tap) => tap.car === car);
  for (const button of all("[data-if-behind]")) button.hidden = !isBehind(button.dataset.ifBehind);
  for (const button of all("[data-unless-behind]")) button.hidden = isBehind(button.dataset.unlessBehind);
}

/** @param {Tap[]} taps */
function showList(taps) {
  const early = taps.find((tap) => tap.early);
  const trouble = taps.find((tap) => tap.trouble)?.trouble;
  document.body.classList.toggle("early", Boolean(early && !early.patient));
  get("[data-taps]", listDialog).replaceChildren(...taps.map(row));
  Object.assign(get("[data-trouble]", listDialog), { textContent: trouble, hidden: !trouble });
  showQuestion(listDialog, early);
  if (!taps.length) listDialog.close();
}

/** @param {Tap} [tap] */
function showRefusal(tap) {
  showQuestion(refusalDialog, tap);
  if (!tap) return refusalDialog.close();
  const rest = find("[data-for-the-rest]", refusalDialog) ? tapsBehind(tap) : [];
  get("[data-tap]", refusalDialog).textContent = tap.label;
  get("[data-taps]", refusalDialog).replaceChildren(...rest.map(row));
  for (const part of all("[data-with-the-rest]", refusalDialog)) part.hidden = !rest.length;
  for (const part of all("[data-alone]", refusalDialog)) part.hidden = rest.length > 0;
  get("[data-discard]", refusalDialog).className = find("[data-likely-a-slip]") ? "primary" : "outlined";
  if (!refusalDialog.open) refusalDialog.showModal();
}

function show() {
  const taps = listedTaps();
  showBanner(taps);
  offerButtons(taps);
  showList(taps);
  showRefusal(refusedTap());
}

const takeBackButton = get("[data-take-back]", listDialog);
takeBackButton.addEventListener("click", () => {
  const tap = listedTaps().at(-1);
  if (!tap) return;
  // A tap that was sent may have been logged though its reply was lost, so the server is told too.
  if (tap.tried) {
    const label = `${takeBackButton.textContent.trim()} (${tap.label})`;
    addTap(new URLSearchParams({ tap_id: tap.id }), { url: `${table}/withdraw`, label, quiet: true });
  }
  takeBack(tap);
});

/** @param {boolean} withTheRest */
function discardRefused(withTheRest) {
  const refused = refusedTap();
  if (!refused) return;
  for (const tap of [refused, ...(withTheRest ? tapsBehind(refused) : [])]) {
    removeTap(tap);
    tapDropped.announce({ ...tap, refusal: refused.refusal });
  }
  sendNext();
}

get("[data-discard]", refusalDialog).addEventListener("click", () => discardRefused(false));
get("[data-discard-all]", refusalDialog).addEventListener("click", () => discardRefused(true));

/**
 * @param {Tap} tap
 * @param {URLSearchParams} answer
 */
function answerTapsBehind(tap, answer) {
  for (const other of tapsBehind(tap)) {
    const fields = fieldsOfTap(other);
    for (const [name, value] of answer) {
      // An answer that changes the kind of a tap leaves taps of other kinds as they are.
      if (name !== "kind" || fields.get("kind") === fieldsOfTap(tap).get("kind")) fields.set(name, value);
    }
    changeTap(other, { body: fields.toString() });
  }
}

/**
 * @param {Tap} tap
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement} button
 */
function answer(tap, form, button) {
  const url = button.getAttribute("formaction") ?? tap.url;
  // This answer is a request of its own, which the tap then waits for.
  if (button.matches("[data-apart]")) {
    addTap(new URLSearchParams(button.value), { url, car: null, label: button.textContent, quiet: true });
    return changeTap(tap, { patient: true, early: viewVersion() });
  }
  if (button.dataset.forTheRest) answerTapsBehind(tap, new URLSearchParams(button.dataset.forTheRest));
  const fields = fieldsOfTap(tap);
  for (const pair of valuesOf(form)) fields.set(...pair);
  addButtonFields(fields, button);
  changeTap(tap, { body: fields.toString(), url, question: undefined, refusal: undefined, early: undefined });
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-answers]")) return;
  event.preventDefault();
  const tap = waitingTaps().find(({ id }) => form.dataset.answers?.startsWith(`${id} `));
  if (!tap || !submitter) return;
  answer(tap, form, submitter);
  sendNext();
});

// A refused tap is never dropped unseen, so the dialog opens again unless one of its own buttons closed it.
refusalDialog.addEventListener("close", show);
for (const hook of [queueChanged, drawn, previewed]) hook.listen(show);
show();
