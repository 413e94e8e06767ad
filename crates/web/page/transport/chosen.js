// How requests travel. In a static site, scripts/site points this at workers.js.

export { ask, follow, ready } from "./server.js";
