// Counting down a round's clock. The server says how many seconds are left, so the phone's own time may be wrong.
import { all } from "../dom.js";

const TICK_MS = 250;
/** @type {WeakMap<HTMLElement, number>} */
const ends = new WeakMap();

function tick() {
  for (const clock of all("[data-seconds-left]")) {
    const end = ends.get(clock) ?? Date.now() + 1000 * Number(clock.dataset.secondsLeft);
    ends.set(clock, end);
    const left = Math.max(0, Math.ceil((end - Date.now()) / 1000));
    const shown = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (clock.textContent !== shown) clock.textContent = shown;
    if (!left && clock.nextElementSibling)
      clock.nextElementSibling.textContent = clock.dataset.whenOver ?? "";
  }
  setTimeout(tick, TICK_MS);
}

tick();
