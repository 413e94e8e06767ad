// Play: a board to edit, and what the server says of it.

/** @import { Board, Square } from "../api.js" */
import { Channel } from "../api.js";
import {
  button,
  element,
  grouped,
  guarded,
  input,
  make,
  on,
  parseSize,
  remember,
  showSize,
  sizeIn,
  tell,
  textarea,
} from "../dom.js";
import { draw, nameOf, squaresOf } from "../drawing.js";
import { Squares } from "../squares.js";

/** @typedef {{ sentence: string, solution: boolean, peaceful: boolean, attacked: Square[], attacks: Square[][], at_fault: Square[] }} Verdict */
/** @typedef {{ completable: boolean | null, solution: number[] | null }} Completion */

const LONGEST_PASTE = 100_000;

/** Questions about the board as it is, and actions on it. An edit drops both. */
const [questions, actions, saving] = [new Channel(), new Channel(), new Channel()];

/** @type {Board[]} */
let history = [{ n: 8, queens: [], blocked: [] }];
let position = 0;
/** @type {Verdict | undefined} */
let verdict;
/** @type {Squares | undefined} */
let squares;

const board = () => history[position];

/**
 * @param {Square[]} list
 * @param {Square} square
 */
const has = (list, [row, column]) => list.some((other) => other[0] === row && other[1] === column);

/** @param {Square[]} hints */
function paint(hints = []) {
  const { n, queens, blocked } = board();
  const { attacked = [], attacks = [], at_fault: conflicts = [] } = verdict ?? {};
  const picture = draw({ n, queens, blocked, labels: "names", attacked, attacks, conflicts, hints });
  if (squares?.n !== n) {
    squares = new Squares(n, guarded(toggle));
    element("play-board").replaceChildren(picture, squares.element);
  } else {
    element("play-board").firstChild?.replaceWith(picture);
  }
  const states = Object.entries({ queen: queens, "in conflict": conflicts, blocked, attacked });
  squares.label((square) =>
    [nameOf(square, n), ...states.filter(([, list]) => has(list, square)).map(([state]) => state)].join(", "),
  );
}

/**
 * @param {string} outlook
 * @param {boolean} isBad
 */
function conclude(outlook, isBad = false) {
  element("play-outlook").textContent = outlook;
  element("play-outlook").parentElement?.classList.toggle("bad", isBad);
}

async function show() {
  const current = board();
  const { n, queens, blocked } = current;
  actions.cancel();
  remember("play", { n, queens: queens.join(";"), blocked: blocked.join(";") });
  showSize("play-size", n);
  button("undo").disabled = position === 0;
  button("redo").disabled = position === history.length - 1;
  element("play-hint").hidden = true;
  verdict = undefined;
  paint();
  conclude("Thinking…");

  const judged = /** @type {Verdict} */ (await questions.ask("check", current));
  verdict = judged;
  paint();
  const placed = `${queens.length} of ${n} queens placed.`;
  element("play-detail").textContent = judged.peaceful ? placed : `It is ${judged.sentence}.`;
  if (judged.solution) return conclude("✓ Solved");
  if (!judged.peaceful) return conclude("✕ The queens are not at peace", true);

  const { completable } = /** @type {Completion} */ (await questions.ask("solve", current));
  if (completable === null) return conclude("? Too hard to settle in a few seconds");
  if (!completable) return conclude("✕ It cannot be completed", true);
  conclude("✓ It can be completed");
  const { count } = /** @type {{ count: string | null }} */ (await questions.ask("completions", current));
  if (count) conclude(`✓ It can be completed in ${count === "1" ? "exactly one way" : `${grouped(count)} ways`}`);
}

/** @param {Board} next */
function edit(next) {
  if (JSON.stringify(next) !== JSON.stringify(board())) {
    history = [...history.slice(0, position + 1), next].slice(-1000);
    position = history.length - 1;
  }
  return show();
}

/**
 * @param {Square} square
 * @param {import("../squares.js").Tool} tool
 */
function toggle(square, tool) {
  tell("");
  const kind = tool === "block" || (tool === "chosen" && input("play-blocks").checked) ? "blocked" : "queens";
  const [queens, blocked] = [board().queens, board().blocked].map((list) =>
    list.filter((other) => !has([square], other)),
  );
  const next = { n: board().n, queens, blocked };
  if (!has(board()[kind], square)) next[kind].push(square);
  return edit(next);
}

/** @param {number} steps */
function travel(steps) {
  position = Math.max(0, Math.min(history.length - 1, position + steps));
  return show();
}

/** @param {string} text */
function advise(text) {
  element("play-hint").textContent = text;
  element("play-hint").hidden = false;
}

async function hint() {
  advise("Looking for a hint…");
  const { action, square } = /** @type {{ action: string, square: Square | null }} */ (
    await actions.ask("hint", board())
  );
  const name = square ? nameOf(square, board().n) : "";
  /** @type {Record<string, string>} */
  const sentences = {
    place: `Try a queen on ${name}.`,
    remove: `Take back the queen on ${name}.`,
    solved: "There is nothing left to do.",
    impossible: "Even without its queens, this board has no solution.",
    unknown: "No hint turned up in time.",
  };
  advise(sentences[action]);
  paint(square ? [square] : []);
}

async function complete() {
  const { completable, solution } = /** @type {Completion} */ (await actions.ask("solve", board()));
  if (solution) return edit({ ...board(), queens: squaresOf(solution) });
  advise(completable === null ? "No completion turned up in time." : "There is no completion. Ask for a hint.");
}

/** @param {string} text */
async function load(text) {
  if (text.length > LONGEST_PASTE)
    throw new Error(`The text is longer than the limit of ${grouped(LONGEST_PASTE)} characters.`);
  const read = /** @type {{ board: Board | null, notes: string[] }} */ (await actions.ask("read", { text }));
  tell(read.notes.join(". "), read.board ? "note" : "fault");
  if (read.board) await edit(read.board);
}

/** @param {string} format */
async function save(format) {
  const href = URL.createObjectURL(await saving.download("write", { ...board(), format }));
  make("a", { href, download: `queens-${board().n}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string | null} text
 * @param {number} n
 * @returns {Square[]}
 */
function parseSquares(text, n) {
  return [...new Set(text ? text.split(";") : [])].map((pair) => {
    const [row, column] = /^\d+,\d+$/.test(pair) ? pair.split(",").map(Number) : [n, n];
    if (row >= n || column >= n)
      throw new Error(`The address holds “${pair.slice(0, 20)}”, which is no square of a board of size ${n}.`);
    return [row, column];
  });
}

/** @param {URLSearchParams} state */
export function enter(state) {
  if (state.size === 0) return show();
  const n = parseSize(state.get("n") ?? "8");
  const next = { n, queens: parseSquares(state.get("queens"), n), blocked: parseSquares(state.get("blocked"), n) };
  // A page that opens on a board has nothing to undo.
  if (!squares) history = [next];
  return edit(next);
}

export function leave() {
  questions.cancel();
  actions.cancel();
}

on("play-size", "change", () => edit({ n: sizeIn("play-size"), queens: [], blocked: [] }));
on("clear", "click", () => edit({ n: board().n, queens: [], blocked: [] }));
on("undo", "click", () => travel(-1));
on("redo", "click", () => travel(1));
on("hint", "click", hint);
on("complete", "click", complete);
on("load", "click", () => load(textarea("paste").value));
on("save-png", "click", () => save("png"));
on("save-svg", "click", () => save("svg"));

/** @param {Event} event */
const isForBoard = ({ target }) =>
  !element("play").hidden && !(target instanceof Element && target.matches("textarea, input:not([type])"));

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (isForBoard(event) && (event.ctrlKey || event.metaKey) && (key === "z" || key === "y")) {
    event.preventDefault();
    guarded(travel)(key === "y" || event.shiftKey ? 1 : -1);
  }
});
addEventListener("paste", (event) => {
  if (isForBoard(event)) guarded(load)(event.clipboardData?.getData("text") ?? "");
});
