// A first visit is drawn in the phone's own font. Ours would slow the scripts down, so it is fetched after them.
import { afterStart, Hook } from "./dom.js";

/** The page's text has its final size. */
export const fontLoaded = new Hook();

afterStart(async () => {
  document.documentElement.classList.remove("first-visit");
  // A font that cannot be fetched leaves the phone's own in place.
  await document.fonts.load("1em Inter").catch(() => {});
  fontLoaded.announce();
});
