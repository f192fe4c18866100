// Telling the server this phone's time zone, so that it can work out which day a game was played on.
import { afterStart } from "./dom.js";

// Looking it up takes a slow phone a tenth of a second.
afterStart(() => {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  document.cookie = `zone=${timeZone}; path=/; max-age=31536000; samesite=lax`;
});
