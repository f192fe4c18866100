// What a club's big screen needs.
import "../club/refresh.js";
import "./page.js";
