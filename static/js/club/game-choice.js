// Choosing a game: a typed name and a tapped one exclude each other.
import { inputs } from "../dom.js";

document.addEventListener("input", ({ target }) => {
  const games = target.closest("[data-games]");
  if (!games) return;
  if (target.type === "radio") for (const typed of inputs("[name=_game]", games)) typed.value = "";
  else
    for (const radio of inputs("[type=radio]", games)) radio.checked = !target.value && radio.defaultChecked;
});
