// What Play says of a board, in a child's words and by the board's own labels.

/** @import { Board, Square } from "../../api.js" */
import { labelsOf, nameOf } from "../../drawing.js";
import { barren, counted, plural } from "../../words.js";

/** @typedef {{ solution: boolean, peaceful: boolean, attacked: Square[], attacks: Square[][], attacking_pairs: string, at_fault: Square[] }} Verdict */
/** @typedef {{ tone: "working" | "good" | "bad" | "won" | "unknown", text: string }} Outlook */
/** @typedef {{ action: string, square: Square | null, squares?: Square[], fewest?: boolean }} Hint */
/** @typedef {{ text: string, squares?: Square[], isWorking?: boolean }} Advice */

const MOST_NAMED = 4;

/** @satisfies {Record<string, Outlook>} */
export const OUTLOOKS = {
  thinking: { tone: "working", text: "Thinking…" },
  failed: { tone: "unknown", text: "This board has not been checked" },
  hard: { tone: "unknown", text: "Too hard to settle in a few seconds" },
  clash: { tone: "bad", text: "✕ That breaks a rule" },
  dead: { tone: "bad", text: "✕ It cannot be completed" },
  open: { tone: "good", text: "It can be completed" },
  solved: { tone: "won", text: "★ Solved! ★" },
};

/**
 * @param {string} count
 * @returns {Outlook}
 */
export const inWays = (count) => ({
  tone: "good",
  text: `It can be completed in ${count === "1" ? "exactly one way" : counted(count, "way")}`,
});

/**
 * @param {Square[]} pair
 * @param {number} n
 */
function clash([first, second], n) {
  const [queens, [row, column]] = [`The queens on ${nameOf(first, n)} and ${nameOf(second, n)}`, labelsOf(first, n)];
  if (first[0] === second[0]) return `${queens} are both in row ${row}.`;
  return first[1] === second[1] ? `${queens} are both in column ${column}.` : `${queens} are on the same diagonal.`;
}

/**
 * @param {Board} board
 * @param {Verdict | undefined} verdict
 */
export function detail({ n, queens }, verdict) {
  if (!verdict) return "";
  const { attacks, attacking_pairs, at_fault, peaceful, solution } = verdict;
  if (solution) return n === 1 ? "A queen alone is always safe." : `Well done: all ${n} queens are safe.`;
  if (peaceful) return barren(n) || `${queens.length} of ${counted(n, "queen")} placed.`;
  if (attacks.length === 0) return `The queen on ${nameOf(at_fault[0], n)} stands on a blocked square.`;
  const more = Number(attacking_pairs) - 1;
  return clash(attacks[0], n) + (more > 0 ? ` ${counted(more, "more pair")} ${more === 1 ? "clashes" : "clash"}.` : "");
}

/**
 * @param {Hint} hint
 * @param {number} n
 * @returns {Advice}
 */
export function advice({ action, square, squares = square ? [square] : [], fewest }, n) {
  const names = squares.slice(0, MOST_NAMED).map((at) => nameOf(at, n));
  if (squares.length > MOST_NAMED) names.push(`${squares.length - MOST_NAMED} more`);
  const named = new Intl.ListFormat("en-GB").format(names);
  /** @type {Record<string, string>} */
  const sentences = {
    place: `Try a queen on ${named}.`,
    remove: `Take back the ${plural(squares.length, "queen")} on ${named}.${fewest ? "" : " Fewer might do."}`,
    solved: "There is nothing left to do.",
    impossible: barren(n) || "The blocked squares and locked clues allow no solution.",
    unknown: "No hint turned up in time.",
  };
  return { text: sentences[action], squares };
}
