// What a Heat table needs, but not for its first tap.
import "./whole-rows.js";
