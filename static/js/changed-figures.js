// Briefly marking each figure that a new view has changed. A figure is an element with `data-figure` and an id.
import { all } from "./dom.js";
import { drawing, drawn } from "./view.js";

// No animation ends for someone who has asked for less motion, so the mark also goes after this long.
const LONGEST_MS = 2000;

/**
 * Each figure's text before the new view, by id.
 * @type {Map<string, string>}
 */
let before = new Map();
/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

const figures = () => all("[data-figure][id]");
/** @param {Element} figure */
const textOf = (figure) => figure.textContent.replace(/\s+/g, " ").trim();

/** @param {Element} figure */
function unmark(figure) {
  clearTimeout(timers.get(figure));
  figure.classList.remove("is-changed");
}

drawing.listen(() => {
  before = new Map(figures().map((figure) => [figure.id, textOf(figure)]));
});

drawn.listen(() => {
  const changed = figures().filter(
    (figure) => before.has(figure.id) && before.get(figure.id) !== textOf(figure),
  );
  before.clear();
  changed.forEach(unmark);
  // Measuring makes the browser see that a mark has gone, so that its animation starts again.
  changed[0]?.getBoundingClientRect();
  for (const figure of changed) {
    figure.classList.add("is-changed");
    timers.set(figure, setTimeout(unmark, LONGEST_MS, figure));
  }
});

document.addEventListener("animationend", ({ target }) => target.matches(".is-changed") && unmark(target));
