// Drawing the table's view, which the server sends whole: as a push, as a poll's answer or as a tap's reply.
import htmx from "../vendor/htmx.min.js";
import { closeOutdatedDialogs, goTo, refreshLiveDialog } from "./dialogs.js";
import { copyOf, find, get, Hook } from "./dom.js";
import { requestPreview } from "./forms.js";

const LEAVING_MS = 5000;

/** A new view is about to be morphed in. */
export const drawing = new Hook();
/** The view is as new as the server's last word, whether or not that changed it. */
export const drawn = new Hook();
/** The view that was just drawn is of another stage or race. */
export const partChanged = new Hook();
/** A script has changed the view in a way that the server knows nothing of. */
export const editedLocally = new Hook();
/** The server can be reached again. */
export const reconnected = new Hook();

export const view = () => get("#view");
export const viewVersion = () => Number(view().dataset.version);

/** A copy of a page that can be saved for use with no signal, from before any script has changed it. */
export const untouchedPage =
  location.protocol === "https:" && find("#old-view")
    ? /** @type {HTMLElement} */ (document.documentElement.cloneNode(true))
    : null;

/**
 * The table that Play again has led to, until the page has left for it.
 * @type {string | undefined}
 */
let nextTable;

/**
 * A reply and a push can pass each other, so a view that is older than the one on screen is dropped.
 * @param {string} html
 * @param {object} source
 * @param {boolean} [source.isTrusted] Draws it even if it is older, as it is after a backup has been restored.
 * @param {boolean} [source.isLoggedTap] It is the reply to a tap for the log.
 */
export async function draw(html, { isTrusted, isLoggedTap }) {
  const before = { ...view().dataset };
  const version = Number(html.match(/data-version="(\d+)"/)?.[1]);
  if (!version) return;
  if (isTrusted || version > Number(before.version)) {
    drawing.announce();
    await htmx.swap({ text: html, target: view(), swap: "outerMorph" });
  }
  const { moved, draft, part, phase } = view().dataset;
  if (moved !== before.moved) nextTable = moved;
  if (isLoggedTap) nextTable = undefined;
  // A board that was scrolled during a stage would hide who has won it.
  if (phase !== before.phase) find("#view > .board")?.scrollTo(0, 0);
  if (part !== before.part) {
    closeOutdatedDialogs();
    partChanged.announce();
  }
  refreshLiveDialog();
  drawn.announce();
  // An empty form depends on little, and `data-draft` says when that has changed. A form that is filled in depends
  // on everything, unless it is `data-keyed`.
  const filledIn = find("#view form[data-draft]:is(.changed, :valid:not([data-keyed]))");
  if (isTrusted || filledIn || draft !== before.draft) requestPreview();
  followPlayAgain();
}

/**
 * Goes to the next table once the server has confirmed every tap. If one of those is for the log, the page stays to
 * show what it did, and a link then leads on.
 */
export function followPlayAgain() {
  if (document.body.matches(".unlogged")) nextTable = undefined;
  if (!nextTable || document.body.matches(".sending")) return;
  goTo(nextTable);
  nextTable = undefined;
}

// Until the next page is there, a button would still act for the car that this page shows.
const stay = () => document.body.classList.remove("leaving");
document.addEventListener("click", (event) => {
  if (event.defaultPrevented || !event.target.closest("#view a:is(.who, .back, [data-switches])")) return;
  document.body.classList.add("leaving");
  setTimeout(stay, LEAVING_MS);
});
window.addEventListener("pageshow", stay);

/** @param {Date} savedAt */
function markAsOld(savedAt) {
  const isToday = savedAt.toDateString() === new Date().toDateString();
  const time = savedAt.toLocaleString(document.documentElement.lang, {
    ...(!isToday && { day: "numeric", month: "short" }),
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
  });
  const notice = copyOf(get("#old-view"));
  notice.textContent = notice.textContent.replace("{time}", time);
  get("#notices").prepend(notice);
}

// A page that save-for-offline.js has saved says how old it is, until the first new view replaces that notice.
const { keptAt } = document.body.dataset;
if (keptAt) markAsOld(new Date(Number(keptAt)));
