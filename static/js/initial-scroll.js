// A page that comes back with a mistake opens at the mistake, and a row of tabs opens at the chosen tab.
import { all, find } from "./dom.js";

find("form .fault:not([hidden])")?.scrollIntoView({ block: "center" });

for (const tab of all(".tabs > .current")) {
  const top = scrollY;
  tab.scrollIntoView({ block: "nearest", inline: "center" });
  if (!location.search) scrollTo(0, top);
}
