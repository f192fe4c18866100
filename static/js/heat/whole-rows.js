// The turn form leaves the board whatever room is over. A row that would be sliced at the board's foot is left out
// until the board is scrolled.
import { all, find } from "../dom.js";
import { fontLoaded } from "../first-visit.js";

const ROWS = ".heat-buttons, .cockpit > [role=img], .payment, .car-chips";

function clip() {
  const board = find("#view:has(> .turn) > .board");
  if (!board) return;
  const foot = board.getBoundingClientRect().bottom;
  const rows = board.scrollTop ? [] : all(ROWS, board).map((row) => row.getBoundingClientRect());
  const sliced = rows.find((row) => row.top < foot && row.bottom > foot + 1);
  board.style.clipPath = sliced ? `inset(0 0 ${foot - sliced.top}px round var(--round))` : "";
}

let frame = 0;

// Measuring makes the browser lay the page out, so it waits for the frame that would do that anyway.
function clipSoon() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(clip);
}

// A ResizeObserver would be simpler, but WebKit sometimes reports one here as looping.
const changes = { subtree: true, childList: true, attributeFilter: ["class", "hidden", "data-link"] };
new MutationObserver(clipSoon).observe(document.body, changes);
for (const name of ["scroll", "input", "resize"]) window.addEventListener(name, clipSoon, true);
fontLoaded.listen(clipSoon);
clipSoon();
