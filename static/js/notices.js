// Dismissing a notice, and keeping it dismissed when the server draws it again.
import { all, onClick } from "./dom.js";
import { local } from "./storage.js";
import { drawn } from "./view.js";

/** @param {HTMLElement} notice */
const keyOf = (notice) => `news ${document.body.dataset.table} ${notice.dataset.news}`;

function hideDismissed() {
  for (const notice of all("[data-news]")) notice.hidden = local.readText(keyOf(notice)) !== null;
}

onClick("[data-dismiss]", (button) => {
  const notice = button.closest("[data-news]");
  if (notice) local.writeText(keyOf(notice), "read");
  hideDismissed();
});
drawn.listen(hideDismissed);
hideDismissed();
