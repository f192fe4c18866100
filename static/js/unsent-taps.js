// Away from a table, saying that taps wait for it. Only its own page sends them, as a refusal needs an answer.
/** @import { Tap } from "./tap-queue.js" */
import { all } from "./dom.js";
import { local } from "./storage.js";

/**
 * An earlier release queued Play again as a tap. One that is left over does nothing, so it is not announced.
 * @param {string} key
 */
function isWorthSending(key) {
  const tap = /** @type {Tap | null} */ (local.read(key));
  return tap && !tap.url.endsWith("/again");
}

export function showUnsentTaps() {
  for (const note of all("[data-unsent]")) {
    note.hidden = !local.keys(`tap ${note.dataset.unsent} `).some(isWorthSending);
  }
}

window.addEventListener("pageshow", showUnsentTaps);
window.addEventListener("storage", showUnsentTaps);
