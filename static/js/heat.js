// The track strip marks where the previewed move would end.
"use strict";

(() => {
  function markLanding() {
    const space = document.querySelector("form:not(.changed) [data-lands]")?.dataset.lands;
    for (const cell of document.querySelectorAll("[data-space]")) {
      cell.classList.toggle("landing", cell.dataset.space === space);
    }
    for (const track of document.querySelectorAll(".track")) {
      const landing = track.querySelector(".landing");
      const beyond = landing ? landing.offsetLeft + 2.5 * landing.offsetWidth - track.clientWidth : 0;
      track.scrollLeft = Math.max(0, beyond);
    }
  }
  for (const name of ["previewed", "drawn", "cleared"]) document.addEventListener(name, markLanding);
})();
