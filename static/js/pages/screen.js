// What the big screen of any game needs.
import "../connection.js";
import "../way-back.js";
import "../changed-figures.js";
import "./page.js";
