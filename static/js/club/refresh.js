// Keeping a club's page up to date. Streams belong to one table, so the part marked `data-refresh` is polled.
import "../changed-figures.js";
import "./clock.js";
import { all, find } from "../dom.js";
import { pressEnded } from "../presses.js";
import { drawing, drawn } from "../view.js";
import { elementIn, timeLimit } from "./server.js";

const REFRESH_MS = 2000;

function scrollToLatestRounds() {
  for (const rounds of all("[data-at-end]")) {
    rounds.classList.toggle("scrolls", rounds.scrollWidth > rounds.clientWidth);
    rounds.scrollLeft = rounds.scrollWidth;
  }
}

async function refresh() {
  const part = find("[data-refresh]");
  if (!part) return;
  try {
    const request = { headers: { "HX-Request": "true" }, signal: timeLimit() };
    const response = document.hidden ? null : await fetch(part.dataset.refresh ?? "", request);
    if (response?.redirected) return location.assign(response.url);
    const fresh = response?.status === 200 && elementIn(await response.text(), part.id);
    await pressEnded();
    if (fresh && fresh.outerHTML !== part.outerHTML) {
      drawing.announce();
      part.replaceWith(fresh);
      drawn.announce();
      scrollToLatestRounds();
    }
    document.body.dataset.link = response && !response.ok ? "lost" : "live";
  } catch {
    document.body.dataset.link = "lost";
  }
  setTimeout(refresh, REFRESH_MS);
}

// A page that Back brings out of the browser's memory shows old standings, or a form that is already saved.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());
refresh();
scrollToLatestRounds();
