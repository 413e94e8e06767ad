// Draws boards as SVG. It knows shapes, and nothing of the rules.

/** @import { Square } from "./api.js" */

/**
 * @typedef {object} Scene
 * @property {number} n
 * @property {Square[]} queens
 * @property {"names" | "numbers"} [labels]
 * @property {Square[]} [blocked]
 * @property {Square[]} [attacked] Each gets a dot.
 * @property {Square[]} [conflicts] Each gets a ring.
 * @property {Square[][]} [attacks] Each pair gets a line.
 * @property {Square[]} [current] Each is lit.
 * @property {Square[]} [failed] Each gets a faint cross.
 * @property {Square[]} [rejected] Each gets a bold cross.
 * @property {Square[]} [hints]
 */

const SQUARE = "h1v1h-1z";
const CROSS = "m.3.3l.4.4m0-.4l-.4.4";

/** The width of a labelled board's frame, as a share of its squares. */
export const FRAME = 0.055;

/** @param {number} radius */
const circle = (radius) =>
  `m${0.5 - radius} .5a${radius} ${radius} 0 0 0 ${2 * radius} 0a${radius} ${radius} 0 0 0 ${-2 * radius} 0`;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @param {string} name
 * @param {Square[] | undefined} squares
 * @param {string} outline
 */
const marks = (name, squares, outline) =>
  shape("path", { class: name, d: (squares ?? []).map(([row, column]) => `M${column} ${row}${outline}`).join("") });

/**
 * A square's name, as the labels show it.
 * @param {Square} square
 * @param {number} n
 */
export const nameOf = ([row, column], n) =>
  n <= 26 ? `${String.fromCharCode(97 + column)}${n - row}` : `(${row},${column})`;

/** @param {Scene} scene */
function labels({ n, labels }) {
  const [hasNames, middle] = [labels === "names" && n <= 26, (n * FRAME) / 2];
  const texts = Array.from({ length: n }, (_, index) => [
    shape(
      "text",
      { x: 100 * (index + 0.5), y: 100 * (hasNames ? n + middle : -middle) },
      hasNames ? String.fromCharCode(97 + index) : String(index),
    ),
    shape("text", { x: -100 * middle, y: 100 * (index + 0.5) }, String(hasNames ? n - index : index)),
  ]);
  // Scaled, because browsers round tiny font sizes up.
  return shape("g", { transform: "scale(.01)", "font-size": Math.min(60, 100 * middle) }, ...texts.flat());
}

/** @param {Scene} scene */
export function draw(scene) {
  const { n } = scene;
  const edge = n * (scene.labels ? FRAME : 0.02);
  const side = n + 2 * edge;
  // A dashed line for each row. As in chess, the bottom left square is dark.
  const rows = Array.from({ length: n }, (_, row) => `M${(n - 1 - row) % 2} ${row}.5H${n}`);
  const lines = (scene.attacks ?? []).map(
    (pair) => `M${pair.map(([row, column]) => `${column}.5 ${row}.5`).join("L")}`,
  );
  return shape(
    "svg",
    { class: "board", viewBox: `${-edge} ${-edge} ${side} ${side}`, "aria-hidden": "true" },
    shape("rect", { class: "edge", x: -edge, y: -edge, width: side, height: side }),
    shape("rect", { class: "light", width: n, height: n }),
    shape("path", { class: "dark", d: rows.join("") }),
    scene.labels ? labels(scene) : "",
    marks("current", scene.current, SQUARE),
    marks("attacked", scene.attacked, circle(0.1)),
    marks("blocked", scene.blocked, SQUARE),
    marks("cross", scene.blocked, CROSS),
    marks("failed", scene.failed, CROSS),
    shape("path", { class: "attack", d: lines.join("") }),
    marks("conflict", scene.conflicts, circle(0.45)),
    marks("rejected", scene.rejected, CROSS),
    marks("hint", scene.hints, circle(0.43)),
    ...scene.queens.map(([row, column]) =>
      shape("use", { href: "/queen.svg#queen", transform: `translate(${column} ${row}) scale(.01)` }),
    ),
  );
}

/**
 * @param {number[]} columns
 * @returns {Square[]}
 */
export const squaresOf = (columns) => columns.map((column, row) => [row, column]);
