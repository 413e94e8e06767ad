// Shows the view that the address names.

import { element, guarded, on, tell } from "./dom.js";
import * as count from "./views/count.js";
import * as play from "./views/play.js";
import * as solutions from "./views/solutions.js";
import * as watch from "./views/watch.js";

/** @type {Map<string, { enter(state: URLSearchParams): unknown, leave(): void }>} */
const VIEWS = new Map(Object.entries({ play, watch, solutions, count }));

const route = guarded(async () => {
  const [asked, state] = location.hash.slice(1).split("?");
  const name = VIEWS.has(asked) ? asked : "play";
  tell("");
  for (const [other, view] of VIEWS) {
    view.leave();
    element(other).hidden = other !== name;
    const tab = document.querySelector(`nav a[href^="#${other}"]`);
    if (tab) tab.ariaCurrent = other === name ? "page" : null;
  }
  const view = VIEWS.get(name);
  try {
    await view?.enter(new URLSearchParams(state));
  } catch (error) {
    // A faulty address still leaves a view to work with.
    if (state && error instanceof Error && error.name !== "AbortError") await view?.enter(new URLSearchParams());
    throw error;
  }
});

const root = document.documentElement.style;
root.colorScheme = localStorage.getItem("theme") ?? "";
on("theme", "click", () => {
  const isDark = root.colorScheme ? root.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.colorScheme = isDark ? "light" : "dark";
  localStorage.setItem("theme", root.colorScheme);
});

addEventListener("hashchange", route);
route();
