// The turn form leaves the board whatever room is over. A row that would be sliced at the board's foot is left out
// until the board is scrolled.
import { all, find } from "../dom.js";
import { drawn } from "../view.js";

const ROWS = ".heat-buttons, .payment, .field-of-cars li";

function clip() {
  const board = find("#view:has(> .turn) > .board");
  if (!board) return;
  const foot = board.getBoundingClientRect().bottom;
  const rows = board.scrollTop ? [] : all(ROWS, board).map((row) => row.getBoundingClientRect());
  const sliced = rows.find((row) => row.top < foot && row.bottom > foot + 1);
  board.style.clipPath = sliced ? `inset(0 0 ${foot - sliced.top}px round var(--round))` : "";
}

const sizes = new ResizeObserver(clip);

function watch() {
  sizes.disconnect();
  for (const part of all(".board, .cockpit")) sizes.observe(part);
  clip();
}

document.addEventListener("scroll", clip, true);
drawn.listen(watch);
watch();
