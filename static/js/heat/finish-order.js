// Marking the cars whose Finish is still waiting on this phone, so that none is tapped twice.
import { all } from "../dom.js";
import { fieldsOfTap, queueChanged, waitingTaps } from "../tap-queue.js";
import { drawn, view } from "../view.js";

function markWaiting() {
  const finishes = waitingTaps()
    .map(fieldsOfTap)
    .filter((fields) => fields.get("kind") === "finish" && fields.get("race") === view().dataset.part);
  const unplaced = all(".finishers [data-car]:not(:has(b))");
  const waiting = finishes
    .map((fields) => unplaced.find(({ dataset }) => dataset.car === fields.get("car")))
    .filter(Boolean);
  const placed = all(".finishers b").length;
  for (const button of all(".finishers [data-car]")) {
    if (waiting.includes(button)) button.dataset.place = String(placed + waiting.indexOf(button) + 1);
    else delete button.dataset.place;
  }
}

for (const hook of [queueChanged, drawn]) hook.listen(markWaiting);
markWaiting();
