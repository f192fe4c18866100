// Runs in the page before the app's scripts. It finds, taps and waits there, as a round trip for each is slow.
"use strict";

window.untidy = (() => {
  const PATIENCE_MS = 15000;
  let taps = 0;
  let requests = 0;

  // The page ignores a quick second tap, so every tap seems to come a second later than the last.
  const { get: timeStamp } = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
  Object.defineProperty(Event.prototype, "timeStamp", { get() { return timeStamp.call(this) + 1000 * taps; } });

  const send = window.fetch;
  window.fetch = async (...request) => {
    requests++;
    try {
      const response = await send(...request);
      await response.clone().text();
      return response;
    } finally {
      requests--;
    }
  };

  const has = (selector) => Boolean(document.querySelector(selector));
  const words = (element) => element.innerText.replace(/\s+/g, " ").trim();
  const version = () => Number(document.getElementById("view")?.dataset.version ?? 0);
  const shown = (selector, pattern) =>
    [...document.querySelectorAll(selector)].filter((found) => found.checkVisibility() && RegExp(pattern).test(words(found)));

  // The condition must hold twice running, as one request can set off the next.
  async function until(condition, complaint) {
    const deadline = performance.now() + PATIENCE_MS;
    for (let held = 0; held < 2; held = condition() ? held + 1 : 0) {
      if (performance.now() > deadline) throw new Error(complaint);
      await new Promise((resume) => setTimeout(resume, held ? 2 : 8));
    }
  }

  function isCalm({ online, newest }) {
    if (requests || has(".htmx-request") || online !== navigator.onLine) return false;
    if (!has("#view")) return true;
    if (!online) return has("[data-link=lost]") && !has("body.unlogged #waiting[hidden]");
    const isHeldUp = has("#refusal[open], body.early");
    return has("[data-link=live]") && version() >= newest && (isHeldUp || !has("body.sending, form.changed"));
  }

  async function calm(table) {
    await until(() => isCalm(table), "The page never comes to rest");
    return { version: version(), asks: has("#refusal[open]") };
  }

  // What a finger in the middle of the control would touch, unless something else covers it.
  function underTheFinger(control) {
    if (!control || control.disabled) return null;
    control.scrollIntoView({ block: "nearest", inline: "nearest" });
    const { x, y, width, height } = control.getBoundingClientRect();
    const touched = document.elementFromPoint(x + width / 2, y + height / 2);
    return (control.closest("label") ?? control).contains(touched) ? control : null;
  }

  async function tap(selector, pattern, row) {
    const isInTheRow = (control) => !row || RegExp(row).test(words(control.closest(".row")));
    const find = () => underTheFinger(shown(selector, pattern).find(isInTheRow));
    if (!find()) await until(find, `Nothing to tap at ${selector} ${pattern} ${row ?? ""}`);
    const control = find();
    const label = control.getAttribute("aria-label") ?? words(control.closest("label") ?? control);
    taps++;
    control.click();
    return label;
  }

  return { calm, tap, read: (selector, pattern) => shown(selector, pattern).map(words) };
})();
