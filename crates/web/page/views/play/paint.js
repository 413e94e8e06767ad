// Shows the state of Play.

/** @import { Square } from "../../api.js" */
/** @import { Tool } from "../../squares.js" */
/** @import { Position } from "./position.js" */
/** @import { Advice, Outlook, Verdict } from "./remarks.js" */
import { element, enable, input, showWorking, write } from "../../dom.js";
import { draw, nameOf } from "../../drawing.js";
import { Squares } from "../../squares.js";
import { lockedSquares, whole } from "./position.js";
import { detail } from "./remarks.js";

/**
 * @typedef {object} State
 * @property {Position[]} history
 * @property {number} at The place in the history of the position that shows. The rest is about that position.
 * @property {Outlook} outlook
 * @property {Verdict} [verdict]
 * @property {Advice} [advice]
 */

/** @type {Squares | undefined} */
let squares;

/**
 * @param {State} state
 * @param {(square: Square, tool: Tool) => void} use
 */
export function paint({ history, at, outlook, verdict, advice }, use) {
  const [board, locked] = [whole(history[at]), lockedSquares(history[at])];
  const { n, queens, blocked } = board;
  const { attacked = [], attacks = [], at_fault: conflicts = [] } = verdict ?? {};
  const hints = advice?.squares;
  const marks = { locked, attacked: verdict?.solution ? [] : attacked, attacks, conflicts, hints };
  const picture = draw({ ...board, labels: "names", ...marks });
  if (squares?.n === n) {
    element("play-board").firstChild?.replaceWith(picture);
  } else {
    const focused = squares?.focused;
    squares = new Squares(n, use);
    element("play-board").replaceChildren(picture, squares.element);
    if (focused) squares.focus(focused);
  }
  const kinds = Object.entries({ queen: queens, "in conflict": conflicts, blocked, locked, attacked });
  const sets = kinds.map(([kind, list]) => ({ kind, set: new Set(list.map(String)) }));
  squares.label((square) =>
    [nameOf(square, n), ...sets.filter(({ set }) => set.has(String(square))).map(({ kind }) => kind)].join(", "),
  );

  element("play").dataset.tone = outlook.tone;
  write("play-outlook", outlook.text);
  showWorking("play-outlook", outlook.tone === "working");
  write("play-detail", advice ? "" : detail(board, verdict));
  write("play-hint", advice?.text ?? "");
  showWorking("play-hint", advice?.isWorking ?? false);
  input("lock").checked = locked.length > 0;
  enable("undo", at > 0);
  enable("redo", at < history.length - 1);
}
