// What a Rallyman table needs, but not for its first tap.
import "./left-over.js";
import "./typed-time.js";
import "./which-turn.js";
