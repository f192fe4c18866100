// Opening and closing dialogs, also with the browser's Back.
import htmx from "../vendor/htmx.min.js";
import { dialogs, find, get, onClick } from "./dom.js";

/**
 * The one dialog that is filled from the server. Only a table's page has it.
 * @returns {HTMLDialogElement}
 */
const fetchedDialog = () => get("#dialog");
let dialogsRequested = 0;

/** @param {HTMLDialogElement} dialog */
function show(dialog) {
  for (const other of dialogs("dialog[open]")) other.close();
  dialog.showModal();
}

/**
 * Opens the dialog that a link points to with `#id`.
 * @param {HTMLAnchorElement} link
 */
export function openLinked(link) {
  show(/** @type {HTMLDialogElement} */ (document.getElementById(link.hash.slice(1))));
}

function showOffline() {
  /** @type {HTMLTemplateElement} */
  const message = get("#dialog-offline");
  fetchedDialog().replaceChildren(message.content.cloneNode(true));
  show(fetchedDialog());
}

export function closeOfflineMessage() {
  if (find("#dialog [data-offline]")) fetchedDialog().close();
}

/** The buttons in a dialog that was opened for one stage or race must not act on the next. */
export function closeOutdatedDialogs() {
  const outdated = "#view dialog[open], #dialog[open]:not(:has([data-typed], [data-live]))";
  for (const dialog of dialogs(outdated)) dialog.close();
}

/** A dialog that is marked `data-live` has htmx fetch it again on this event. */
export function refreshLiveDialog() {
  find("#dialog[open] [data-live]")?.dispatchEvent(new Event("refresh"));
}

/** @param {HTMLAnchorElement} link */
async function fetchAndOpen(link) {
  const dialog = fetchedDialog();
  const contentBefore = dialog.firstChild;
  const request = ++dialogsRequested;
  await htmx.ajax("GET", link.href, { target: dialog, source: dialog, swap: "innerHTML" });
  if (request !== dialogsRequested) return;
  if (dialog.firstChild === contentBefore) showOffline();
  else show(dialog);
}

/**
 * With no connection only a saved page can be loaded, and this page would be lost in trying any other.
 * @param {HTMLAnchorElement} link
 */
async function followIfSaved({ href }) {
  if (navigator.serviceWorker?.controller && (await caches.match(href))) goTo(href);
  else showOffline();
}

// A click on the dialog itself, and not on its content, is a click on the backdrop.
document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLDialogElement && !target.matches("[role=alertdialog]")) target.close();
});
onClick("[data-open]", openLinked);
onClick("[data-close]", (button) => button.closest("dialog")?.close());
onClick("[data-dialog]", fetchAndOpen);
onClick('[data-link=lost]:has(#dialog) a[href^="/"]', followIfSaved);
onClick("[data-link=lost] [data-leaves]", showOffline);
onClick(".sending [data-leaves]", () => show(get("#waiting-list")));
document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-closes] input")) target.closest("dialog")?.close();
});

// Back closes the open dialog. For that, the history has one extra entry while any dialog is open.
// Dialogs are watched, so other modules just call showModal() and close().

const hasEntry = () => Boolean(history.state?.dialog);
// history.back() takes a moment, and a second call would leave the page.
let isDroppingEntry = false;
/** @type {string | null} */
let nextPage = null;

function updateHistory() {
  const isOpen = Boolean(find("dialog[open]"));
  if (isDroppingEntry || isOpen === hasEntry()) return;
  if (isOpen) return history.pushState({ dialog: true }, "");
  isDroppingEntry = true;
  history.back();
}

// A question that must be answered stays, and so does whatever is under it.
function closeUnlessAsking() {
  if (find("[role=alertdialog][open]")) return;
  for (const dialog of dialogs("dialog[open]")) dialog.close();
}

/**
 * Leaves the page. The next page takes the place of an open dialog's entry, so that one Back returns from it.
 * @param {string} url
 */
export function goTo(url) {
  updateHistory();
  if (isDroppingEntry) nextPage = url;
  else if (hasEntry()) location.replace(url);
  else location.assign(url);
}

window.addEventListener("popstate", () => {
  if (!isDroppingEntry && !hasEntry()) closeUnlessAsking();
  isDroppingEntry = false;
  if (nextPage) goTo(nextPage);
  else updateHistory();
  nextPage = null;
});

window.addEventListener("click", (event) => {
  /** @type {HTMLAnchorElement | null} */
  const link = event.target.closest("dialog a[href]:not([download], [target])");
  const isForAnotherTab = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || isForAnotherTab || event.defaultPrevented) return;
  event.preventDefault();
  goTo(link.href);
});

// A page that Back brings out of the browser's memory still shows the dialog that it was left from.
window.addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  isDroppingEntry = false;
  closeUnlessAsking();
  updateHistory();
});

// A reload keeps the entry and loses the dialog. A redraw can take an open dialog away without closing it.
document.addEventListener("DOMContentLoaded", updateHistory);
new MutationObserver(updateHistory).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["open"],
});
