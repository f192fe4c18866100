// A finger on a key. A redraw could move that key or put another there, so what the server says waits for the tap.
"use strict";

// Not a constant, as a kept page runs this again in the window of /offline.
window.press = (() => {
  const LONGEST_MS = 1000;
  const CLICK_MS = 300;
  const SLIP_MS = 350;
  const SLIP_PIXELS = 24;
  const waiting = [];
  let last = { at: -Infinity };
  let pressed = null;
  let lifted;

  const released = () => pressed && new Promise((resume) => {
    waiting.push(resume);
    setTimeout(resume, LONGEST_MS);
  });

  // Each goes on in a task of its own, after the click has done its work.
  function release() {
    for (const resume of waiting.splice(0)) setTimeout(resume);
    pressed = null;
  }

  function ignore(event) {
    event.preventDefault();
    event.stopPropagation();
  }

  addEventListener("pointerdown", ({ target, button }) => {
    clearTimeout(lifted);
    pressed = !button && target.closest("button:enabled, a, label, summary");
    if (!pressed) release();
  }, true);
  // Not every press ends in a click.
  addEventListener("pointerup", () => {
    clearTimeout(lifted);
    lifted = setTimeout(release, CLICK_MS);
  }, true);
  addEventListener("pointercancel", release, true);
  addEventListener("click", (event) => {
    // A long press can outlast its key, and was not meant for the one in its place.
    if (pressed?.isConnected === false) ignore(event);
    release();
  }, true);

  document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
    ctx.fetch = async (url, request) => {
      const response = await fetch(url, request);
      const text = await response.text();
      await released();
      // That tap may have asked for a newer preview.
      request.signal.throwIfAborted();
      return Object.assign(response, { text: () => text });
    };
  });

  // The second half of a double tap would land on whatever the first one put under the thumb.
  document.addEventListener("click", (event) => {
    const control = event.target.closest("button, a, .choice input");
    if (!control || !event.detail) return;
    const near = Math.hypot(event.clientX - last.x, event.clientY - last.y) < SLIP_PIXELS;
    if (near && event.timeStamp - last.at < SLIP_MS && !control.matches("[data-repeat]")) return ignore(event);
    last = { at: event.timeStamp, x: event.clientX, y: event.clientY };
  }, true);

  // An iPhone shows a key as pressed only on a page that listens for touches.
  document.addEventListener("touchstart", () => {}, { passive: true });

  return { released };
})();
