// The search tree, as far as it has grown. Each node has its final place from the start, so nothing shifts.

/** @import { Square } from "../../api.js" */
import { shape } from "../../dom.js";

/**
 * A queen, which stands from one step up to another.
 * @typedef {{ parent: number | null, square: Square, from: number, to: number | null, solution: boolean }} Node
 */

/** @typedef {{ x: number, y: number }} Point */

const [WIDTH, HEIGHT, MARGIN] = [520, 190, 14];
const ROOT_RADIUS = 4;

/** A label of the path stands this far from its node's edge. */
const LABEL_GAP = 3;

export class Tree {
  #nodes;
  #root;
  #radius;

  /**
   * @param {Node[]} nodes In the order of the search.
   * @param {number} n
   */
  constructor(nodes, n) {
    const spans = nodes.map(() => ({ depth: 1, left: 0, right: 0, isLeaf: true }));
    let leaves = 0;
    for (const [index, { parent }] of nodes.entries()) {
      const isLeaf = nodes[index + 1]?.parent !== index;
      spans[index] = { depth: parent === null ? 1 : spans[parent].depth + 1, left: leaves, right: leaves, isLeaf };
      for (let above = parent; above !== null; above = nodes[above].parent) spans[above].right = leaves;
      if (isLeaf) leaves += 1;
    }
    const [across, down] = [(WIDTH - 2 * MARGIN) / leaves, (HEIGHT - 2 * MARGIN) / n];
    this.#root = { x: WIDTH / 2, y: MARGIN };
    this.#radius = Math.max(1, Math.min(11, 0.42 * across, 0.4 * down));
    this.#nodes = spans.map(({ depth, left, right, isLeaf }, index) => ({
      ...nodes[index],
      isLeaf,
      x: MARGIN + (across * (left + right + 1)) / 2,
      y: MARGIN + down * depth,
    }));
  }

  /** @param {number} step */
  draw(step) {
    const grown = this.#nodes.filter(({ from }) => from <= step);
    const standing = grown.filter(({ to }) => to === null || to > step);
    const solved = grown.filter(({ solution, from }) => solution && from < step);
    const dead = grown.filter(({ isLeaf, solution, to }) => isLeaf && !solution && to !== null && to <= step);
    const edges = (/** @type {string} */ name, /** @type {typeof grown} */ nodes) => {
      const lines = nodes.map(({ parent, x, y }) => {
        const above = parent === null ? this.#root : this.#nodes[parent];
        return `M${above.x} ${above.y}L${x} ${y}`;
      });
      return shape("path", { class: `edges ${name}`, d: lines.join("") });
    };
    // A line of no length with round ends is a dot.
    const dots = (/** @type {string} */ name, /** @type {Point[]} */ points, least = 0) => {
      const d = points.map(({ x, y }) => `M${x} ${y}h0`).join("");
      return shape("path", { class: `nodes ${name}`, "stroke-width": 2 * Math.max(least, this.#radius), d });
    };
    const columns = this.#radius < 7 ? [] : grown.map(({ x, y, square }) => shape("text", { x, y }, String(square[1])));
    const squares = standing.map(({ x, y, square }) => {
      const [side, anchor] = x > WIDTH / 2 ? [-1, "end"] : [1, "start"];
      const place = { x: x + side * (Math.max(3, this.#radius) + LABEL_GAP), y };
      return shape("text", { class: `square ${anchor}`, ...place }, `(${square})`);
    });
    const label = `The search tree so far. Queens placed: ${grown.length}. Dead ends: ${dead.length}.`;
    return shape(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label, "font-size": 1.35 * this.#radius },
      edges("", grown),
      edges("standing", standing),
      dots("", grown),
      dots("dead", dead),
      dots("standing", standing, 3),
      shape("circle", { cx: this.#root.x, cy: this.#root.y, r: ROOT_RADIUS }),
      dots("solved", solved, 3),
      ...columns,
      ...squares,
    );
  }
}
