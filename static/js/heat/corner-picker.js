// Picking corners on the map of a track.
import { all, find, inputs } from "../dom.js";

/**
 * A second corner joins the first if one move can cross both. Any other takes its place.
 * @param {HTMLInputElement} newest
 * @param {HTMLElement} picker
 */
function dropUnjoinedCorners(newest, picker) {
  const picked = inputs(":checked", picker);
  const joined = new Set([newest]);
  for (const corner of joined) {
    for (const other of picked) {
      if (other.value === corner.dataset.then || corner.value === other.dataset.then) joined.add(other);
    }
  }
  for (const corner of picked) corner.checked = joined.has(corner);
}

/** @param {PageEvents["input"]} event */
function pick({ target }) {
  const picker = target.closest(".picker");
  if (picker && target.matches("[type=checkbox]:checked")) dropUnjoinedCorners(target, picker);
  // In matching the board, the numbers that are shown belong to the car, corner and lap that were picked before.
  if (target.matches(".pointing [name^=_]")) find("#match-number")?.classList.add("outdated");
}
document.addEventListener("input", pick, true);

// A speed is no use before its corner, so the corners draw the eye.
document.addEventListener("click", ({ target }) => {
  if (!target.matches(".corners:not(:has(.picker :checked)) #speeds")) return;
  for (const corner of all(".turn .picker b"))
    corner.animate({ scale: [1, 1.35, 1] }, { duration: 300, iterations: 2 });
});
