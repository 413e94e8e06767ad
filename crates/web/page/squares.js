// The layer over a drawn board that takes the mouse, touch and the keyboard, and speaks to screen readers.

/** @import { Square } from "./api.js" */
import { make } from "./dom.js";
import { FRAME } from "./drawing.js";

/** @type {Record<string, Square | undefined>} */
const MOVES = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -99],
  End: [0, 99],
};

/** @type {Record<string, Tool | undefined>} */
const KEYS = { Enter: "chosen", " ": "chosen", q: "queen", Q: "queen", b: "block", B: "block" };

/** @typedef {"chosen" | "queen" | "block"} Tool */

export class Squares {
  /** @type {HTMLElement[][]} */
  #cells;

  /**
   * @param {number} n
   * @param {(square: Square, tool: Tool) => void} use
   */
  constructor(n, use) {
    const indices = [...Array(n).keys()];
    this.n = n;
    this.#cells = indices.map((row) => indices.map((column) => this.#cell([row, column], use)));
    this.#cells[0][0].tabIndex = 0;
    const rows = this.#cells.map((cells) => make("div", { role: "row" }, ...cells));
    this.element = make("div", { class: "squares", role: "grid", "aria-label": "The board" }, ...rows);
    this.element.style.inset = `${(100 * FRAME) / (1 + 2 * FRAME)}%`;
  }

  /** @returns {Square | undefined} */
  get focused() {
    const index = this.#cells.flat().indexOf(/** @type {HTMLElement} */ (document.activeElement));
    return index < 0 ? undefined : [Math.floor(index / this.n), index % this.n];
  }

  /** @param {number[]} square If it is off the board, the nearest one is taken. */
  focus(square) {
    const [row, column] = square.map((at) => Math.max(0, Math.min(this.n - 1, at)));
    this.#cells[row][column].focus();
  }

  /** @param {(square: Square) => string} describe */
  label(describe) {
    for (const [row, cells] of this.#cells.entries()) {
      for (const [column, cell] of cells.entries()) cell.ariaLabel = describe([row, column]);
    }
  }

  /**
   * @param {Square} square
   * @param {(square: Square, tool: Tool) => void} use
   */
  #cell(square, use) {
    const cell = make("div", { role: "gridcell", tabindex: "-1" });
    cell.addEventListener("click", () => use(square, "chosen"));
    cell.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      use(square, "block");
    });
    cell.addEventListener("focus", () => {
      this.element.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
      cell.tabIndex = 0;
    });
    cell.addEventListener("keydown", (event) => {
      const [move, tool] = [MOVES[event.key], KEYS[event.key]];
      if (event.ctrlKey || event.metaKey || event.altKey || !(move || tool)) return;
      event.preventDefault();
      if (tool) use(square, tool);
      if (move) this.focus(square.map((at, way) => at + move[way]));
    });
    return cell;
  }
}
