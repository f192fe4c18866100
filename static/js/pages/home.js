// What the home page needs.
import "../unsent-taps.js";
import "./page.js";
