// Two people reach for the Legends' button at once, and the slower one's is redrawn under their thumb. That tap
// says what its phone had seen a moment before, and so the server asks about it.
import { find } from "../dom.js";
import { drawn, view } from "../view.js";

const REACHING_MS = 3000;

/** @type {string | undefined} The button's words. */
let words;
/** @type {string | undefined} The latest entry that was drawn with those words. */
let entry;
/** @type {string | undefined} The latest entry before that, if another phone's tap changed the words. */
let entryBefore;
let changedAt = 0;
let wasTappedHere = false;

function watch() {
  const newWords = find("#next-round small")?.textContent;
  if (newWords !== words) {
    entryBefore = words && !wasTappedHere ? entry : undefined;
    words = newWords;
    changedAt = performance.now();
    wasTappedHere = false;
  }
  entry = view().dataset.entry;
}

document.addEventListener("click", ({ target }) => {
  /** @type {HTMLButtonElement | null} */
  const button = target.closest("#next-round");
  if (!button) return;
  const fields = new URLSearchParams(button.value);
  fields.delete("seen");
  if (entryBefore && performance.now() - changedAt < REACHING_MS) fields.set("seen", entryBefore);
  else wasTappedHere = true;
  button.value = String(fields);
});

drawn.listen(watch);
watch();
