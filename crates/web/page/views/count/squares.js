// The heat map of a size, and an estimate of its count where the exact one is long in coming.

import { Channel } from "../../api.js";
import { element, showWorking, write } from "../../dom.js";
import { roughly, sentence } from "../../words.js";

/** @typedef {{ map: string | null, estimate?: string, low?: string, high?: string }} Squares */

const channel = new Channel();

/** The size that is shown or on its way, and whether its estimate is wanted. */
let shown = { n: 0, hasEstimate: false };

/**
 * @param {string} note
 * @param {Squares} [squares]
 */
function paint(note, squares) {
  element("squares").hidden = false;
  write("squares-note", note);
  showWorking("squares-note", note.endsWith("…"));
  const { map, estimate, low = "", high = "" } = squares ?? {};
  element("estimate").hidden = !(estimate && shown.hasEstimate);
  if (estimate) {
    write("estimate-figure", `About ${roughly(estimate)}`);
    const range = `from ${roughly(low)} to ${roughly(high)} with 95% confidence`;
    write("estimate-detail", `solutions of N = ${shown.n}: ${range}. This is an estimate from random samples.`);
  }
  element("heat-map").replaceChildren(
    ...(map ? [new DOMParser().parseFromString(map, "image/svg+xml").documentElement] : []),
  );
}

/**
 * @param {number} n
 * @param {boolean} hasEstimate
 */
export function showSquares(n, hasEstimate) {
  if (shown.n === n && shown.hasEstimate === hasEstimate) return;
  shown = { n, hasEstimate };
  paint(`Working on N = ${n}…`);
  channel.run(
    async (api) => {
      const squares = /** @type {Squares} */ (await api.ask("squares", { n }));
      paint(squares.map ? "" : "That took too long. Count tries again.", squares);
    },
    (cause) => paint(`${sentence(cause)} Count tries again.`),
  );
}

/** Makes room at the press of Count, so that no late answer moves a button. */
export function clearSquares() {
  channel.cancel();
  shown = { n: 0, hasEstimate: false };
  paint("The map comes when the count ends.");
}
