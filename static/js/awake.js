// "Keep my screen on": the wake lock where there is one, and a muted looping video on plain HTTP.
"use strict";

(() => {
  const video = document.getElementById("awake");
  let lock = null;
  let failed = false;
  let wanted = false;
  try {
    wanted = localStorage.awake === "on";
  } catch {}

  const holding = () => (lock ? !lock.released : !video.paused);

  async function hold() {
    if (!wanted || document.hidden || holding()) return;
    try {
      lock = await navigator.wakeLock.request("screen");
    } catch {
      lock = null;
      failed = await video.play().then(() => false, () => true);
    }
    show();
  }

  // The switch says only what is true: which way the screen is held, or that neither works here.
  function show() {
    const state = !wanted ? "off" : holding() ? (lock ? "lock" : "video") : failed ? "failed" : "off";
    for (const note of document.querySelectorAll("[data-awake]")) note.hidden = note.dataset.awake !== state;
    const box = document.getElementById("stay-awake");
    if (box) box.checked = wanted && holding();
  }

  document.addEventListener("change", (event) => {
    if (event.target.id !== "stay-awake") return;
    wanted = event.target.checked;
    try {
      localStorage.awake = wanted ? "on" : "off";
    } catch {}
    if (wanted) return hold();
    lock?.release();
    lock = null;
    video.pause();
    show();
  });
  document.addEventListener("htmx:after:settle", show);
  document.addEventListener("visibilitychange", hold);
  // Some browsers start a video only from a tap.
  document.addEventListener("click", hold);
  hold();
})();
