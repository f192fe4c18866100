// Tapping in a race's result: each driver has a tile, and the tiles are tapped in finishing order.
import { all, copyOf, fieldOf, find, get } from "../dom.js";
import { session } from "../storage.js";

const REMEMBERED_FIELDS = ["date", "title", "game", "_game"];
const UNPLACED = 999;

/** @type {HTMLFormElement | null} */
const form = find("form:has(#tiles)");
// A new result outlasts a reload, by its names. A browser would put the places back by their rows, which move.
const isRemembered = Boolean(find("form[data-kept]"));
const storageKey = location.pathname + location.search;

const tiles = () => all("#tiles > *");
/** @param {HTMLElement} tile */
const buttonOf = (tile) => get("*", tile);
/** @type {(tile: HTMLElement) => HTMLInputElement} */
const placeOf = (tile) => get("[name=_place]", tile);
/** @param {HTMLElement} tile For a driver who did not finish, this is 0. */
const numberOf = (tile) => parseInt(placeOf(tile).value, 10) || 0;
const placedTiles = () => tiles().filter((tile) => placeOf(tile).value.trim());

export function forgetResult() {
  if (isRemembered) session.remove(storageKey);
}

/** @param {string[][]} places Each driver's name and place. */
function remember(places) {
  if (!isRemembered || !places.length) return forgetResult();
  const fields = REMEMBERED_FIELDS.map((name) => [name, fieldOf(form, name)?.value]);
  session.write(storageKey, { ...Object.fromEntries(fields), places });
}

/** @param {HTMLFormElement} form */
function restore(form) {
  const stored = /** @type {{ places?: string[][], _game?: string } | null} */ (session.read(storageKey));
  const { places = [], ...fields } = stored ?? {};
  for (const [name, place] of places) placeOf(tileFor(name)).value = place;
  for (const [name, value] of Object.entries(fields)) {
    const field = fieldOf(form, name);
    if (field) field.value = value;
  }
  if (fields._game) find("details", form)?.setAttribute("open", "");
}

function showOrder() {
  const order = placedTiles().sort((a, b) => (numberOf(a) || UNPLACED) - (numberOf(b) || UNPLACED));
  for (const tile of tiles()) {
    tile.classList.toggle("placed", order.includes(tile));
    buttonOf(tile).setAttribute("aria-pressed", String(order.includes(tile)));
  }
  const places = order.map((tile) => [buttonOf(tile).textContent, placeOf(tile).value]);
  const line = get("#order");
  line.textContent = places.map(([name, place]) => `${place} ${name}`).join(" · ");
  line.scrollLeft = line.scrollWidth;
  remember(places);
}

/**
 * Those who finished behind this driver move up.
 * @param {HTMLElement} tile
 */
function unplace(tile) {
  const own = numberOf(tile);
  placeOf(tile).value = "";
  for (const other of placedTiles()) {
    if (own && numberOf(other) > own) placeOf(other).value = String(numberOf(other) - 1);
  }
}

/** @param {HTMLElement} tile */
function place(tile) {
  const next = /** @type {HTMLInputElement} */ (fieldOf(form, "_next"));
  if (next.value === "out") {
    placeOf(tile).value = get("#tiles").dataset.dnf ?? "";
    return;
  }
  const numbers = placedTiles().map(numberOf).filter(Boolean);
  const last = Math.max(0, ...numbers);
  const firstFree = last + numbers.filter((number) => number === last).length;
  placeOf(tile).value = String((next.value === "level" ? last : firstFree) || 1);
  next.value = "next";
}

/** @param {HTMLElement} tile */
function tapTile(tile) {
  if (placeOf(tile).value.trim()) unplace(tile);
  else place(tile);
  showOrder();
}

/**
 * A driver's tile, which is added if there is none.
 * @param {string} name
 */
function tileFor(name) {
  const present = tiles().find((tile) => buttonOf(tile).textContent.toLowerCase() === name.toLowerCase());
  if (present) return present;
  const tile = get("#tiles").appendChild(copyOf(get("#tile")));
  buttonOf(tile).textContent = name;
  Object.assign(get("[name=_name]", tile), { value: name });
  placeOf(tile).setAttribute("aria-label", placeOf(tile).getAttribute("aria-label") + name);
  return tile;
}

/** Gives the next place to the name that is typed for a newcomer, if there is one. */
export function addNewcomer() {
  /** @type {HTMLInputElement} */
  const field = get("#newcomer input");
  const name = field.value.trim();
  field.value = "";
  const tile = name && tileFor(name);
  if (tile && !placeOf(tile).value) tapTile(tile);
}

if (form) {
  if (isRemembered) restore(form);
  showOrder();
  form.addEventListener("input", showOrder);
  form.addEventListener("click", ({ target }) => {
    if (target.matches("#tiles [data-place]") && target.parentElement) tapTile(target.parentElement);
    else if (target.closest("[data-newcomer]")) addNewcomer();
  });
  // Enter would save a result that is half tapped in.
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    if (event.target.closest("#newcomer")) addNewcomer();
    else event.target.blur();
  });
}
