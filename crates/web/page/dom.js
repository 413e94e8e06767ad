// Small helpers for the page. Text only ever goes in as text.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page lacks #${id}.`);
  return found;
}

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);
/** @param {string} id */
export const input = (id) => find(id, HTMLInputElement);
/** @param {string} id */
export const button = (id) => find(id, HTMLButtonElement);
/** @param {string} id */
export const dialog = (id) => find(id, HTMLDialogElement);
/** @param {string} id */
export const textarea = (id) => find(id, HTMLTextAreaElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function make(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * Shows a message at the top of the page. An empty one hides it.
 * @param {string} text
 * @param {"fault" | "note"} kind
 */
export function tell(text, kind = "fault") {
  const message = element("message");
  message.textContent = text.charAt(0).toUpperCase() + text.slice(1);
  message.className = kind;
  message.hidden = text === "";
}

/**
 * Makes an action show its failure, unless a newer request has only replaced it.
 * @template {unknown[]} A
 * @param {(...values: A) => unknown} action
 * @returns {(...values: A) => Promise<void>}
 */
export function guarded(action) {
  return async (...values) => {
    try {
      await action(...values);
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      if (error.name !== "AbortError") tell(error.message);
    }
  };
}

/**
 * @param {string} id
 * @param {string} type
 * @param {() => unknown} action
 */
export function on(id, type, action) {
  element(id).addEventListener(type, (event) => {
    if (type === "submit") event.preventDefault();
    tell("");
    guarded(action)();
  });
}

/**
 * @param {string} text
 * @param {number} least
 */
export function parseSize(text, least = 1) {
  const size = /^\s*\d+\s*$/.test(text) ? Number(text) : -1;
  if (size < least || size > 32)
    throw new Error(`A size is a whole number from ${least} to 32, not “${text.slice(0, 20)}”.`);
  return size;
}

/**
 * The size in a field, which is marked if it holds none.
 * @param {string} id
 * @param {number} least
 */
export function sizeIn(id, least = 1) {
  input(id).ariaInvalid = "true";
  const size = parseSize(input(id).value, least);
  showSize(id, size);
  return size;
}

/**
 * @param {string} id
 * @param {number} size
 */
export function showSize(id, size) {
  input(id).value = String(size);
  input(id).ariaInvalid = "false";
}

/**
 * Counts come as strings, and may be past what a Number holds.
 * @param {string | number} count
 */
export const grouped = (count) => BigInt(count).toLocaleString("en");

/** @param {number} seconds */
export function duration(seconds) {
  /** @type {[number, string][]} */
  const units = [
    [31557600, "years"],
    [86400, "days"],
    [3600, "h"],
    [60, "min"],
    [1, "s"],
    [1e-3, "ms"],
  ];
  const [length, name] = units.find(([length]) => seconds >= length) ?? [1e-6, "µs"];
  return `${(seconds / length).toLocaleString("en", { maximumSignificantDigits: 3 })} ${name}`;
}

/**
 * Puts a view's state in the address, and in its tab.
 * @param {string} view
 * @param {Record<string, string | number>} state
 */
export function remember(view, state) {
  const fields = Object.entries(state).filter(([, value]) => value !== "");
  const address = `#${view}?${fields.map((field) => field.join("=")).join("&")}`;
  document.querySelector(`nav a[href^="#${view}"]`)?.setAttribute("href", address);
  if (!element(view).hidden && location.hash !== address) history.replaceState(null, "", address);
}
