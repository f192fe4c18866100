// A number alone is read as seconds, though "130" may well mean 1:30. The hint under the field says so.
import { find } from "../dom.js";

/** The server asks what a smaller number means. */
const SHORTEST_BARE = 30;

/** @param {number} seconds */
const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @param {Event} event */
function sayHowItIsRead({ target }) {
  const hint = find("#time-hint [data-seconds]");
  if (!hint || !(target instanceof HTMLInputElement) || target.name !== "time") return;
  const typed = target.value.trim();
  const isSeconds = /^\d+$/.test(typed) && Number(typed) >= SHORTEST_BARE;
  const meant = /^(\d{1,2})([0-5]\d)$/.exec(typed)?.slice(1);
  const { seconds = "", advice = "" } = hint.dataset;
  const sentences = [seconds.replace("{seconds}", typed).replace("{time}", clock(Number(typed)))];
  if (meant) sentences.push(advice.replace("{meant}", meant.join(":")).replace("{typed}", meant.join(".")));
  hint.textContent = isSeconds ? sentences.join(" ") : "";
}
document.addEventListener("input", sayHowItIsRead);
