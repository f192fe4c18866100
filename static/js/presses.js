// Making sure that a press goes to the button under the finger, and only once.
// A redraw could move that button or put another in its place, so what the server says waits for the click.

const LONGEST_WAIT_MS = 1000;
const CLICK_MS = 300;
const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 24;

/** @type {(() => void)[]} */
const waiting = [];
/** @type {Element | null} */
let pressed = null;
let releaseTimer = 0;
let lastClick = { at: -Infinity, x: 0, y: 0 };

/**
 * Await this before changing the page. While a button is down it waits, for at most a second.
 * @returns {Promise<void> | null}
 */
export function pressEnded() {
  if (!pressed) return null;
  return new Promise((resume) => {
    waiting.push(resume);
    setTimeout(resume, LONGEST_WAIT_MS);
  });
}

// Each waiting redraw goes on in a task of its own, after the click has done its work.
function release() {
  for (const resume of waiting.splice(0)) setTimeout(resume);
  pressed = null;
}

/** @param {PageEvents["pointerdown"]} event */
function press({ target, button }) {
  clearTimeout(releaseTimer);
  pressed = button ? null : target.closest("button:enabled, a, label, summary");
  if (!pressed) release();
}

// Not every press ends in a click.
function releaseSoon() {
  clearTimeout(releaseTimer);
  releaseTimer = setTimeout(release, CLICK_MS);
}

/** @param {Event} event */
function ignore(event) {
  event.preventDefault();
  event.stopPropagation();
}

/**
 * A long press can outlast its button, and was not meant for the one that has taken its place.
 * @param {Event} event
 */
function endPress(event) {
  if (pressed?.isConnected === false) ignore(event);
  release();
}

/**
 * The second half of a double tap would land on whatever the first half put under the thumb.
 * @param {PageEvents["click"]} event
 */
function ignoreDoubleTap(event) {
  const control = event.target.closest("button, a, .choice input");
  if (!control || !event.detail) return;
  const isNear = Math.hypot(event.clientX - lastClick.x, event.clientY - lastClick.y) < DOUBLE_TAP_PIXELS;
  const isSoon = event.timeStamp - lastClick.at < DOUBLE_TAP_MS;
  if (isNear && isSoon && !control.matches("[data-repeat]")) return ignore(event);
  lastClick = { at: event.timeStamp, x: event.clientX, y: event.clientY };
}

window.addEventListener("pointerdown", press, true);
window.addEventListener("pointerup", releaseSoon, true);
window.addEventListener("pointercancel", release, true);
window.addEventListener("click", endPress, true);
document.addEventListener("click", ignoreDoubleTap, true);

// The replies that htmx swaps in wait for the press too.
document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  ctx.fetch = async (url, request) => {
    const response = await fetch(url, request);
    const text = await response.text();
    await pressEnded();
    // That tap may have asked for a newer preview.
    request.signal.throwIfAborted();
    return Object.assign(response, { text: () => text });
  };
});

// An iPhone shows a button as pressed only on a page that listens for touches.
document.addEventListener("touchstart", () => {}, { passive: true });
