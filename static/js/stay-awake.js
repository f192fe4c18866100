// "Keep my screen on": the wake lock where there is one, and a silent video on plain HTTP.
import { all, find, get } from "./dom.js";
import { local } from "./storage.js";

/** @type {HTMLVideoElement} */
const video = get("#awake");
/** @type {WakeLockSentinel | null} */
let lock = null;
let isWanted = local.readText("awake") === "on";
let isAsking = false;
let isPlaying = false;
let hasFailed = false;

const isLocked = () => lock && !lock.released;

function currentState() {
  if (!isWanted) return "off";
  if (isLocked()) return "lock";
  if (isPlaying) return "video";
  return hasFailed ? "failed" : "off";
}

// The switch says only what is true: which way the screen is held, or that neither works here.
function show() {
  const state = currentState();
  for (const note of all("[data-awake]")) note.hidden = note.dataset.awake !== state;
  /** @type {HTMLInputElement | null} */
  const box = find("#stay-awake");
  if (box) box.checked = state === "lock" || state === "video";
}

function fail() {
  hasFailed = true;
  video.pause();
  show();
}

function letGo() {
  lock?.release();
  lock = null;
  // Loading stops the video. A pause that comes just after the start leaves WebKit holding the screen.
  if (!video.paused) video.load();
  show();
}

function play() {
  get("#awake-holder").hidden = false;
  if (hasFailed) video.load();
  hasFailed = false;
  video.play().catch((error) => error.name === "AbortError" || fail());
}

async function hold() {
  if (!isWanted || document.hidden) return;
  // Before iOS 18.4, a home-screen app is given a lock that holds nothing.
  if (navigator.standalone && !isPlaying) play();
  if (isLocked() || isPlaying || isAsking) return;
  isAsking = true;
  try {
    // eslint-disable-next-line compat/compat -- Where there is no wake lock, this throws and the video plays.
    lock = await navigator.wakeLock.request("screen");
    lock.onrelease = show;
  } catch {
    play();
  }
  isAsking = false;
  if (isWanted) show();
  else letGo();
}

for (const name of ["playing", "pause", "emptied"]) {
  video.addEventListener(name, () => {
    isPlaying = name === "playing";
    show();
  });
}
video.addEventListener("timeupdate", () => {
  if (video.currentTime > video.duration / 2) video.currentTime = 0;
});
// The phone can pause the video too, as for a call. Loading makes sure that WebKit then lets go of the screen.
video.addEventListener("pause", () => {
  if (video.paused && !video.ended && !hasFailed) video.load();
});
video.addEventListener("ended", hold);
// When no source can be played, play() never answers.
video.addEventListener("error", fail);
video.lastElementChild?.addEventListener("error", fail);
// Chromium can give up after the first source, without trying the last.
video.firstElementChild?.addEventListener("error", () => {
  if (video.networkState === video.NETWORK_NO_SOURCE) fail();
});

document.addEventListener("change", ({ target }) => {
  if (target.id !== "stay-awake") return;
  isWanted = target.checked;
  local.writeText("awake", isWanted ? "on" : "off");
  if (!isWanted) return letGo();
  hold();
  show();
});
document.addEventListener("htmx:after:settle", show);
// A video with sound would play on behind another app.
document.addEventListener("visibilitychange", () => (document.hidden ? letGo() : hold()));
// Such a video starts only from a tap. A tap on the switch itself is handled as a change.
document.addEventListener("click", ({ target }) => target.closest("label:has(#stay-awake)") || hold());
hold();
