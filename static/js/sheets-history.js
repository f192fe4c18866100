// The browser's Back closes the open sheet. While any dialog is open, the history has one extra entry for it.
// Dialogs are watched, so other scripts just call showModal() and close().
"use strict";

// Not a constant, as a kept page runs this again in the window of /offline.
window.sheetHistory = (() => {
  const hasEntry = () => Boolean(history.state?.dialog);
  // history.back() takes a moment, and a second call would leave the page.
  let droppingEntry = false;
  let nextPage = null;

  function keepInStep() {
    const isOpen = Boolean(document.querySelector("dialog[open]"));
    if (droppingEntry || isOpen === hasEntry()) return;
    if (isOpen) return history.pushState({ dialog: true }, "");
    droppingEntry = true;
    history.back();
  }

  // A question that must be answered stays, and so does whatever is under it.
  function closeSheets() {
    if (document.querySelector("[role=alertdialog][open]")) return;
    for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  }

  // The next page takes the place of the sheet's entry, so that one Back returns from it.
  function goTo(url) {
    keepInStep();
    if (droppingEntry) nextPage = url;
    else if (hasEntry()) location.replace(url);
    else location.assign(url);
  }

  addEventListener("popstate", () => {
    if (!droppingEntry && !hasEntry()) closeSheets();
    droppingEntry = false;
    if (nextPage) goTo(nextPage);
    else keepInStep();
    nextPage = null;
  });

  addEventListener("click", (event) => {
    const link = event.target.closest("dialog a[href]:not([download], [target])");
    const isForAnotherTab = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || isForAnotherTab || event.defaultPrevented) return;
    event.preventDefault();
    goTo(link.href);
  });

  // A page that Back brings out of the browser's memory still shows the sheet that it was left from.
  addEventListener("pageshow", (event) => {
    if (!event.persisted) return;
    droppingEntry = false;
    closeSheets();
    keepInStep();
  });

  // A reload keeps the entry and loses the sheet. A redraw can take an open dialog away without closing it.
  document.addEventListener("DOMContentLoaded", keepInStep);
  new MutationObserver(keepInStep).observe(document.body, { subtree: true, childList: true, attributeFilter: ["open"] });

  return { goTo };
})();
