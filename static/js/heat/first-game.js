// The guide to a first game. Each of its two notices opens by itself once, and later at the step that was read last.
import { all, find, get } from "../dom.js";
import { local } from "../storage.js";

const NOTICES = '[data-news^="guide-"]';
const { table } = document.body.dataset;

/** @param {HTMLElement} notice */
const stepKey = (notice) => `step ${table} ${notice.dataset.news}`;
/**
 * The key under which notices.js keeps a notice closed.
 * @param {string | undefined} id
 */
const closedKey = (id) => `news ${table} ${id}`;

/** The step that was on screen last, until the reader closes the guide. */
let stepLeftOpen = "";

function keepUp() {
  const notice = find(NOTICES);
  if (!notice || local.readText(closedKey(notice.dataset.news)) !== null) return;
  const step = find(`dialog[open] [data-notice="${notice.dataset.news}"]`)?.dataset.stepShown;
  if (step) local.writeText(stepKey(notice), (stepLeftOpen = step));
  if (local.readText(stepKey(notice)) !== null || find("dialog[open]")) return;
  // A phone that the start has interrupted in the set-up's steps goes on from there.
  local.writeText(stepKey(notice), stepLeftOpen);
  get("[data-dialog]", notice).click();
}

/** @param {string} parts Either or both of "box" and "round". */
function end(parts) {
  const ids = parts.split(" ").map((part) => `guide-${part}`);
  for (const id of ids) local.writeText(closedKey(id), "read");
  for (const notice of all(NOTICES)) notice.hidden ||= ids.includes(notice.dataset.news ?? "");
}

// This captures the click, so the link has its step before dialogs.js fetches it.
document.addEventListener(
  "click",
  ({ target }) => {
    if (target.closest("dialog [data-close]") || target.matches("dialog")) stepLeftOpen = "";
    const ending = target.closest("[data-guide-ends]");
    if (ending) end(ending.getAttribute("data-guide-ends") ?? "");
    const [notice, link] = [find(NOTICES), target.closest(`${NOTICES} a`)];
    if (notice && link instanceof HTMLAnchorElement)
      link.search = `step=${local.readText(stepKey(notice)) ?? ""}`;
  },
  true,
);

new MutationObserver(keepUp).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["open", "data-news"],
});
keepUp();
