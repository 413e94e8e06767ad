// The address, which holds the state of the view that shows.

import { element } from "./dom.js";
import { keep, recall } from "./storage.js";

/** Browsers refuse a page that changes its address too often. After a burst, it gets one change in `PAUSE` ms. */
const [BURST, PAUSE] = [25, 400];

let [paidUntil, timer, wanted] = [0, 0, ""];

/** A faulty address stays until the user acts, so that it can be mended. */
let isHeld = false;

/** The address as it was last read or written. Any other is the user's, and its event is on the way. */
let known = "";

/** @param {boolean} holds */
export function holdAddress(holds) {
  isHeld = holds;
}

/** @param {string} view */
export const tabOf = (view) => document.querySelector(`nav a[href^="#${view}"]`);

/**
 * The address holds one view, so after a reload the others come from the browser's storage.
 * @param {string} view
 */
export function restoreTab(view) {
  const address = recall("sessionStorage", `address-${view}`);
  if (address.startsWith(`#${view}?`)) tabOf(view)?.setAttribute("href", address);
}

/** A link that was copied from a sentence may bring its punctuation along. */
export function readAddress() {
  clearTimeout(timer);
  [known, wanted] = [location.hash, ""];
  const [view, fields] = location.hash
    .slice(1)
    .replace(/([.,;:!?)\]'">]|%2[02]|%3E)+$/i, "")
    .split("?");
  return { view, fields: new URLSearchParams(fields) };
}

/**
 * Puts a view's state in its tab, and in the address if it shows.
 * @param {string} view
 * @param {Record<string, string | number>} fields Empty ones are left out.
 */
export function remember(view, fields) {
  const filled = Object.entries(fields).filter(([, value]) => value !== "");
  const address = `#${view}?${filled.map((field) => field.join("=")).join("&")}`;
  if (tabOf(view)?.getAttribute("href") !== address) keep("sessionStorage", `address-${view}`, address);
  tabOf(view)?.setAttribute("href", address);
  if (element(view).hidden || isHeld) return;
  clearTimeout(timer);
  wanted = address;
  const wait = paidUntil - BURST * PAUSE - performance.now();
  if (wait > 0) timer = setTimeout(change, wait);
  else change();
}

function change() {
  if (location.hash !== known || !wanted || location.hash === wanted) return;
  paidUntil = Math.max(paidUntil, performance.now()) + PAUSE;
  history.replaceState(null, "", wanted);
  known = location.hash;
}

// The browser's Back must find the state that a link left.
addEventListener("click", ({ target }) => target instanceof Element && target.closest("a") && change());
