// Counting who has come to a club night: the members who are ticked, and the names that are typed in.
import { all, fieldOf, find } from "../dom.js";

const count = find("#ticked");
const form = count?.closest("form");

function showCount() {
  if (!count || !form) return;
  const typed = fieldOf(form, "new")?.value.split(",") ?? [];
  const total = all("#came :checked").length + typed.filter((name) => name.trim()).length;
  count.textContent = `${count.dataset.words} ${total}`;
}

form?.addEventListener("input", showCount);
showCount();
