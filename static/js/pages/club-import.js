// What the page that imports a spreadsheet needs.
import "./club.js";
import "../club/import.js";
