// What a table of any game needs on a phone.
import "../taps.js";
import "../connection.js";
import "../waiting-taps.js";
import "../notices.js";
import "../changed-figures.js";
import "../stay-awake.js";
import "../first-visit.js";
import "./page.js";
