// What the browser keeps for the page, where it lets the page keep anything.

/** @typedef {"localStorage" | "sessionStorage"} Store */

/**
 * @param {Store} store
 * @param {string} key
 */
export function recall(store, key) {
  try {
    return window[store].getItem(key) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {Store} store
 * @param {string} key
 * @param {string} value
 */
export function keep(store, key, value) {
  try {
    window[store].setItem(key, value);
  } catch {
    // The page works without it.
  }
}
