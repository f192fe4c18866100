// Taking a corner. It is kept until the turn's card is tapped, and sent with it. The server says which lines are open.
"use strict";

(() => {
  const one = (selector) => document.querySelector(selector);
  const all = (selector) => document.querySelectorAll(selector);
  const diceTapped = () => one("#dice")?.elements.dice?.value.split(" ").filter(Boolean) ?? [];
  // For a browser that has no storage.
  const unstored = new Map();
  // A corner is known by its key, as another phone can change its number.
  const keyFor = (corner) => one(`[data-corner="${corner}"]`);
  const numberOf = (key) => Number(key.id.replace("corner-", ""));
  // The corner whose sheet is open: {corner, step, logged, gear, line}.
  let asking = null;
  // A corner that goes only with the very next tap: one that was too fast, or one for the turn that is logged.
  let passing = null;
  // The corners of the turn whose undo is on its way.
  let undone = null;

  const storedAs = ({ car, stage }) => `corners ${document.body.dataset.table} ${car} ${stage}`;

  function taken(whose = one("#ahead")?.dataset) {
    if (!whose) return [];
    try {
      return JSON.parse(sessionStorage[storedAs(whose)]);
    } catch {
      return unstored.get(storedAs(whose)) ?? [];
    }
  }

  function keep(corners, whose = one("#ahead").dataset) {
    unstored.set(storedAs(whose), corners);
    try {
      sessionStorage[storedAs(whose)] = JSON.stringify(corners);
    } catch {}
  }

  const others = (corner) => taken().filter((other) => other.corner !== corner);
  const packed = ({ number, gear, line, outcome }) => [number, gear, line, outcome].join("-");

  function cornersWaiting(car) {
    const sent = tapQueue.all().filter((tap) => tap.car === car).map((tap) => new URLSearchParams(tap.body).get("corners"));
    return sent.filter(Boolean).join(",").split(",").map((word) => parseInt(word) || 0);
  }

  // The car still went through the corners of a card that is taken back, so they wait for the next one.
  function takeAgain(sent) {
    const corners = sent.split(",").map((word) => {
      const [number, gear, line, outcome] = word.split("-");
      const corner = one(`#corner-${number}`)?.dataset.corner;
      return line && corner && { corner, gear, line, outcome, words: `${one(`[data-way=${line}]`).dataset.name} ${gear}` };
    });
    for (const mine of corners.filter(Boolean)) keep([...others(mine.corner), mine]);
  }

  function showWaiting() {
    for (const note of all("[data-corners-wait]")) note.hidden = !taken(note.dataset).length;
  }

  function showAhead() {
    const ahead = one("#ahead");
    if (!ahead) return;
    const standing = taken().filter(({ corner }) => keyFor(corner));
    keep(standing.map((mine) => ({ ...mine, number: numberOf(keyFor(mine.corner)) })));
    const behind = Math.max(...cornersWaiting(ahead.dataset.car));
    for (const key of ahead.querySelectorAll("[data-corner]")) {
      const mine = taken().find(({ corner }) => corner === key.dataset.corner);
      key.hidden = numberOf(key) <= behind && !mine;
      key.setAttribute("aria-pressed", Boolean(mine));
      key.querySelector("[data-taken]").dataset.taken = mine?.words ?? "";
    }
  }

  function showSheet() {
    const sheet = one("#corner");
    const key = asking && keyFor(asking.corner);
    if (!key) return sheet.close();
    const lines = new Map(key.dataset.lines.split(" ").map((line) => line.split(":")));
    const someLine = [...lines.values()].join("");
    const mine = taken().find(({ corner }) => corner === asking.corner);
    const { car, stage, gears, markers } = one("#ahead").dataset;
    one("#corner-when").hidden = !one("#corner-to-logged");
    sheet.querySelector("h2").textContent = key.dataset.title;
    for (const part of all("[data-step-of]")) part.hidden = !part.dataset.stepOf.split(" ").includes(asking.step);
    for (const when of all("[data-when]")) when.setAttribute("aria-pressed", (when.dataset.when === "logged") === asking.logged);
    for (const button of all("[data-step-of=one] [data-gear]")) button.dataset.gear = asking.gear;
    one("[data-gear-words]").textContent = one("[data-gear-words]").dataset.gearWords.replace("#", asking.gear);
    for (const way of all("[data-way]")) {
      const line = way.dataset.way;
      for (const button of way.querySelectorAll("[data-gear]")) {
        const { gear } = button.dataset;
        const fits = line ? lines.get(line)?.includes(gear) : !someLine.includes(gear);
        button.hidden = gear > gears;
        button.className = fits ? (line ? "open" : "danger") : line && someLine.includes(gear) ? "closed" : "gone";
      }
      way.hidden = !way.querySelector(":is(.open, .danger):not([hidden])");
    }
    one("[data-untake]").hidden = !mine;
    const value = new URLSearchParams({ kind: "dirt", car, stage, corner: numberOf(key) });
    Object.assign(one("[data-lay]"), { value, hidden: markers === undefined });
  }

  // The gear that the tapped dice have reached. Where none is a gear die, only the server knows.
  function gearReached() {
    const dice = diceTapped();
    return dice.findLast(Number) ?? (dice.length ? one("#dice:not(.changed) [data-in-gear]")?.dataset.inGear : undefined);
  }

  function take(outcome) {
    const { corner, gear, line, logged, name } = asking;
    const mine = { corner, number: numberOf(keyFor(corner)), gear, line, outcome, afterDice: diceTapped().length, words: `${name} ${gear}` };
    one("#corner").close();
    if (!line) {
      const title = `${one("#corner h2").textContent}${document.body.dataset.colon}${name} ${gear}`;
      passing = { ...mine, logged, title };
      one("#crash").showModal();
    } else if (logged && one("#corner-to-logged")) {
      passing = mine;
      one("#corner-to-logged").click();
    } else {
      keep([...others(corner), mine]);
    }
  }

  const behaviours = {
    "[data-corner]"(key) {
      const gear = gearReached();
      asking = { corner: key.dataset.corner, gear, step: gear ? "one" : "grid", logged: false };
      one("#corner").showModal();
    },
    "[data-when]"(button) {
      asking.logged = button.dataset.when === "logged";
      if (asking.logged) asking.step = "grid";
    },
    "[data-go]": (button) => (asking.step = button.dataset.go),
    "#corner [data-gear]"(button) {
      const way = button.closest("[data-way]").dataset;
      Object.assign(asking, { gear: button.dataset.gear, line: way.way, name: way.name });
      if (way.way === "shortcut") asking.step = "outcome";
      else take();
    },
    "[data-outcome]": (button) => take(button.dataset.outcome),
    "[data-untake]"() {
      keep(others(asking.corner));
      one("#corner").close();
    },
    // A marker that follows this turn's own pass must not close the line that the pass took.
    "[data-lay]"(button, event) {
      const mine = taken().find(({ corner }) => corner === asking.corner);
      if (!mine || mine.line === "shortcut") return;
      event.preventDefault();
      keep([...others(mine.corner), { ...mine, outcome: "dirt", words: button.dataset.lay }]);
      one("#corner").close();
    },
  };

  // The corner's sheet has already said which turn this is.
  function showCrash() {
    const tooFast = one("[data-too-fast]");
    if (!tooFast) return;
    Object.assign(tooFast, { hidden: !passing?.title, textContent: passing?.title ?? "" });
    const asked = passing?.title && one(`[data-in-turn=${passing.logged ? "logged" : "now"}]`);
    for (const part of all("[data-in-turn]")) part.hidden = Boolean(asked) && part !== asked;
  }

  function show() {
    showAhead();
    showWaiting();
    showCrash();
    if (one("#corner[open]")) showSheet();
  }

  document.addEventListener("click", (event) => {
    for (const [selector, behave] of Object.entries(behaviours)) {
      const control = event.target.closest(selector);
      if (!control) continue;
      behave(control, event);
      return show();
    }
  });

  document.addEventListener("tapping", ({ detail: { fields, button, words } }) => {
    undone = button?.dataset.corners;
    const amends = fields.get("kind") === "amend" && button?.closest("#crash, #pit, #corner-to-logged");
    if (fields.get("kind") !== "turn" && !amends) return;
    const whose = amends ? one("#ahead")?.dataset : Object.fromEntries(fields);
    const kept = amends?.id === "corner-to-logged" ? [] : taken(whose);
    const corners = [...kept.filter(({ corner }) => corner !== passing?.corner), ...(passing ? [passing] : [])];
    passing = null;
    if (!corners.length) return;
    fields.set(amends ? "more_corners" : "corners", corners.map(packed).join(","));
    words.push(...corners.map(({ corner, number }) => keyFor(corner)?.firstChild.textContent ?? number));
    if (kept.length) keep([], whose);
  });

  // A corner goes back with the die that entered it.
  document.addEventListener("untapped", ({ detail: die }) => one("#ahead") && keep(taken().filter(({ afterDice }) => !die || afterDice !== die)));
  document.addEventListener("withdrawn", ({ detail: { body, car } }) => {
    if (car === one("#ahead")?.dataset.car) takeAgain(new URLSearchParams(body).get("corners") ?? "");
  });
  document.addEventListener("drawn", () => {
    if (!undone || tapQueue.all().length) return;
    takeAgain(undone);
    undone = null;
  });
  document.addEventListener("close", ({ target }) => {
    if (target.id === "crash") passing = null;
    showCrash();
  }, true);
  document.addEventListener("started", () => one("#corner")?.close());
  for (const name of ["drawn", "queued", "input", "previewed", "DOMContentLoaded"]) document.addEventListener(name, show);
})();
