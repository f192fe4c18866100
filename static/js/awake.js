// "Keep my screen on": the wake lock where there is one, and a silent video on plain HTTP.
"use strict";

(() => {
  const video = document.getElementById("awake");
  let lock = null;
  let asking = false;
  let playing = false;
  let failed = false;
  let wanted = false;
  try {
    wanted = localStorage.awake === "on";
  } catch {}

  const locked = () => lock && !lock.released;

  // The switch says only what is true: which way the screen is held, or that neither works here.
  function show() {
    const state = !wanted ? "off" : locked() ? "lock" : playing ? "video" : failed ? "failed" : "off";
    for (const note of document.querySelectorAll("[data-awake]")) note.hidden = note.dataset.awake !== state;
    const box = document.getElementById("stay-awake");
    if (box) box.checked = state === "lock" || state === "video";
  }

  function fail() {
    failed = true;
    video.pause();
    show();
  }

  function letGo() {
    lock?.release();
    lock = null;
    // This stops it. A pause that comes just after the start leaves WebKit holding the screen.
    if (!video.paused) video.load();
    show();
  }

  function play() {
    if (failed) video.load();
    failed = false;
    video.play().catch((error) => error.name === "AbortError" || fail());
  }

  async function hold() {
    if (!wanted || document.hidden) return;
    // Before iOS 18.4, a home-screen app is given a lock that holds nothing.
    if (navigator.standalone && !playing) play();
    if (locked() || playing || asking) return;
    asking = true;
    try {
      lock = await navigator.wakeLock.request("screen");
      lock.onrelease = show;
    } catch {
      play();
    }
    asking = false;
    if (wanted) show();
    else letGo();
  }

  for (const name of ["playing", "pause", "emptied"]) {
    video.addEventListener(name, () => {
      playing = name === "playing";
      show();
    });
  }
  video.addEventListener("timeupdate", () => video.currentTime > video.duration / 2 && (video.currentTime = 0));
  video.addEventListener("ended", hold);
  // When no source can be played, play() never answers.
  for (const last of [video, video.lastElementChild]) last.addEventListener("error", fail);
  // Chromium can give up after the first source, without trying the last.
  video.firstElementChild.addEventListener("error", () => video.networkState === video.NETWORK_NO_SOURCE && fail());

  document.addEventListener("change", (event) => {
    if (event.target.id !== "stay-awake") return;
    wanted = event.target.checked;
    try {
      localStorage.awake = wanted ? "on" : "off";
    } catch {}
    if (!wanted) return letGo();
    hold();
    show();
  });
  document.addEventListener("htmx:after:settle", show);
  // A video with sound would play on behind another app.
  document.addEventListener("visibilitychange", () => (document.hidden ? letGo() : hold()));
  // Such a video starts only from a tap. The switch's own tap is a change.
  document.addEventListener("click", ({ target }) => target.closest("label:has(#stay-awake)") || hold());
  hold();
})();
