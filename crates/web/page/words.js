// Numbers and messages, as people write them.

/** The largest size that is shown or counted exactly, and the largest that is counted approximately. */
export const LARGEST_EXACT = 32;
export const LARGEST_SAMPLED = 128;

/**
 * An estimate, as in 3.36 × 10²⁰.
 * @param {string} estimate
 */
export function roughly(estimate) {
  const [digits, power] = Number(estimate).toExponential(2).split("e+");
  return `${digits}\u00a0×\u00a010${power.replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)])}`;
}

/**
 * Counts come as strings, and may be past what a Number holds.
 * @param {string | number} count
 */
export const grouped = (count) => BigInt(count).toLocaleString("en");

/**
 * @param {string | number} count
 * @param {string} noun
 */
export const plural = (count, noun) => (String(count) === "1" ? noun : `${noun}s`);

/**
 * @param {string | number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${grouped(count)} ${plural(count, noun)}`;

/**
 * The library's messages have no capital and no full stop.
 * @param {string} text
 */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1) + (/[^.?!…]$/.test(text) ? "." : "");

/**
 * What to say of the sizes that have no solution, and nothing of the others.
 * @param {number} n
 */
export const barren = (n) => (n === 2 || n === 3 ? `Size ${n} has no solution. Only sizes 2 and 3 have none.` : "");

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
 * @param {string} text
 * @param {string} what
 * @param {number} least
 * @param {number} most
 */
export function parseNumber(text, what, least, most) {
  const number = /^\s*\d+\s*$/.test(text) ? Number(text) : -1;
  if (number >= least && number <= most) return number;
  throw new Error(`A ${what} is a whole number from ${least} to ${grouped(most)}, not “${text.slice(0, 20)}”.`);
}

/**
 * @param {string} text
 * @param {number} least
 * @param {number} most
 */
export const parseSize = (text, least = 1, most = LARGEST_EXACT) => parseNumber(text, "size", least, most);
