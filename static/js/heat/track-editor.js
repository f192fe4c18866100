// The track editor's address holds what is typed, so that a reload or the browser's Back brings it again.
import { find, valuesOf } from "../dom.js";

function putBoardInAddress() {
  /** @type {HTMLFormElement | null} */
  const form = find("form#board");
  if (!form) return;
  const filledIn = [...valuesOf(form)].filter(([, value]) => value);
  history.replaceState(history.state, "", `/heat/tracks?${new URLSearchParams(filledIn)}`);
}

document.addEventListener("change", putBoardInAddress);
document.addEventListener("click", putBoardInAddress);
