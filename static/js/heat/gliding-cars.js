// On the big screen's map, a car that has moved glides along the track to its new space.
import { all, find } from "../dom.js";
import { drawn } from "../view.js";

const SHORTEST_MS = 300;
const MS_PER_SPACE = 90;
const MOST_TIMED_SPACES = 20;

/** @type {WeakMap<Element, { space: number, point: string }>} */
const lastPlaces = new WeakMap();

/** @param {string} point Any text with an x and a y in it. */
const keyframeAt = (point) => ({ transform: `translate(${point.match(/-?\d+/g)?.join("px,")}px)` });

function glide() {
  const points = find("[data-spaces]")?.dataset.spaces?.split(" ") ?? [];
  for (const car of all("[data-on]")) {
    const from = lastPlaces.get(car);
    const to = { space: Number(car.dataset.on), point: car.getAttribute("transform") ?? "" };
    lastPlaces.set(car, to);
    if (!from || from.point === to.point || matchMedia("(prefers-reduced-motion)").matches) continue;
    const direction = Math.sign(to.space - from.space);
    const steps = Math.min(Math.abs(to.space - from.space), points.length);
    const between = Array.from({ length: steps - 1 }, (_, step) => {
      const space = to.space - direction * (steps - 1 - step);
      return points.at((space - 1) % points.length) ?? to.point;
    });
    const duration = SHORTEST_MS + MS_PER_SPACE * Math.min(steps, MOST_TIMED_SPACES);
    car.animate([from.point, ...between, to.point].map(keyframeAt), { duration, easing: "ease-in-out" });
  }
}

drawn.listen(glide);
glide();
