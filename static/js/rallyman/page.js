// What Rallyman's pages away from a table need.
import "./dice-pad.js";
import "./road.js";
import "../pages/page.js";
