// Moving what an earlier release kept for the next card, in sessionStorage, into the drafts.
import { cornerParts, write } from "./draft.js";

const { table } = document.body.dataset;
const drafts = {};
const join = (whose, parts) => (drafts[whose] = { ...drafts[whose], ...parts });

function take(key) {
  const kept = JSON.parse(sessionStorage[key]);
  sessionStorage.removeItem(key);
  return kept;
}

try {
  for (const key of Object.keys(sessionStorage)) {
    if (key === `armed ${table}`) {
      const { armedFor, values } = take(key);
      for (const [name, value] of values) {
        if (Number(value)) join(armedFor.replace("-", " "), { [name === "rolled" ? "attack" : name]: { value: Number(value) } });
      }
    } else if (key.startsWith(`corners ${table} `)) {
      const whose = key.split(" ").slice(2).join(" ");
      for (const { corner, gear, line, outcome } of take(key)) join(whose, cornerParts(corner, { gear, line }, outcome));
    }
  }
} catch {}

for (const [whose, parts] of Object.entries(drafts)) {
  const [car, stage] = whose.split(" ");
  write(car, parts, stage);
}
