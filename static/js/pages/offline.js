// What /offline needs.
import "../offline-page.js";
