// A dialog always opens on the turn that is being driven, so its switch for the logged turn goes off as it closes.
import { inputs } from "../dom.js";

/** @param {PageEvents["close"]} event */
function switchOff({ target }) {
  for (const input of inputs("[data-off-on-close]", target)) input.checked = false;
}
document.addEventListener("close", switchOff, true);
