// What is on the board in Play, how moves change it, and how an address holds it.

/** @import { Board, Square } from "../../api.js" */
import { has, squaresOf } from "../../drawing.js";
import { parseSize } from "../../words.js";

/**
 * The queens are in the order of their moves. Locked squares are in `clues` alone.
 * @typedef {Board & { clues: { queens: Square[], blocked: Square[] } }} Position
 */

/**
 * @param {Partial<Board> & { n: number }} board
 * @returns {Position}
 */
export const unlocked = ({ n, queens = [], blocked = [] }) => ({
  n,
  queens,
  blocked,
  clues: { queens: [], blocked: [] },
});

/**
 * @param {Board} board
 * @returns {Position}
 */
export const locked = ({ n, queens, blocked }) => ({ ...unlocked({ n }), clues: { queens, blocked } });

/** @param {Position} position */
export const lockedSquares = ({ clues }) => [...clues.queens, ...clues.blocked];

/**
 * @param {Position} position
 * @returns {Board}
 */
export const whole = ({ n, queens, blocked, clues }) => ({
  n,
  queens: [...clues.queens, ...queens],
  blocked: [...clues.blocked, ...blocked],
});

/**
 * @param {Position} position
 * @param {Square} square
 * @param {"queens" | "blocked"} kind
 */
export function toggled(position, square, kind) {
  const [queens, blocked] = [position.queens, position.blocked].map((list) => list.filter((at) => !has([square], at)));
  const next = { ...position, queens, blocked };
  if (!has(position[kind], square)) next[kind].push(square);
  return next;
}

/**
 * @param {Position} position
 * @param {number[]} solution
 */
export function completed(position, solution) {
  const added = squaresOf(solution).filter((queen) => !has(whole(position).queens, queen));
  return { ...position, queens: [...position.queens, ...added] };
}

/** @param {Position} position */
export const toFields = ({ n, queens, blocked, clues }) => ({
  n,
  "locked-queens": clues.queens.join(";"),
  "locked-blocked": clues.blocked.join(";"),
  queens: queens.join(";"),
  blocked: blocked.join(";"),
});

/**
 * @param {URLSearchParams} fields
 * @returns {Position}
 */
export function fromFields(fields) {
  const n = parseSize(fields.get("n") ?? "8");
  /** @type {(pair: string) => Square} */
  const parse = (pair) => {
    const [row, column] = /^\s*\d+,\s*\d+\s*$/.test(pair) ? pair.split(",").map(Number) : [n, n];
    if (row < n && column < n) return [row, column];
    throw new Error(`The address holds “${pair.slice(0, 20)}”, which is no square of a board of size ${n}.`);
  };
  const squares = (/** @type {string} */ key, /** @type {Square[]} */ taken = []) => {
    const all = (fields.get(key) ?? "").split(";").filter(Boolean).map(parse);
    return [...new Map(all.map((square) => [String(square), square])).values()].filter((at) => !has(taken, at));
  };
  const clues = { queens: squares("locked-queens"), blocked: squares("locked-blocked") };
  const taken = [...clues.queens, ...clues.blocked];
  return { n, queens: squares("queens", taken), blocked: squares("blocked", taken), clues };
}
