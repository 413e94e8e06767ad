// Count: a long job with live progress, and the growth charts. A count goes on while another view shows.

import { Channel } from "../api.js";
import { button, duration, element, grouped, input, make, on, sizeIn } from "../dom.js";

/** @typedef {{ seconds: number, progress?: number, seconds_left?: number | null, solutions?: string, unique?: string }} Report */
/** @typedef {{ n: number, solutions: string | null, unique: string | null, nodes: string | null, growth: { nodes: number | null }, seconds: Record<string, number | null> }} Measured */

const LEFT_OUT = "left out";

/** The server runs one long job at a time, so a new one replaces the old. */
const channel = new Channel();
let jobs = 0;
let measurements = 0;

/**
 * @param {string} result
 * @param {string} detail
 */
function say(result, detail) {
  element("count-result").textContent = result;
  element("count-detail").textContent = detail;
}

/**
 * @template T
 * @param {string} route
 * @param {object} body
 * @param {(line: T) => void} each
 */
async function runJob(route, body, each) {
  const mine = ++jobs;
  button("stop").disabled = false;
  try {
    await channel.follow(route, body, each);
  } finally {
    if (mine === jobs) button("stop").disabled = true;
  }
}

async function count() {
  const [n, bar] = [sizeIn("count-size"), element("count-bar")];
  let isDone = false;
  const report = (/** @type {Report} */ { seconds, progress, seconds_left, solutions, unique }) => {
    isDone = solutions !== undefined;
    if (solutions !== undefined) {
      const classes = unique ? `, ${grouped(unique)} of them unique up to rotation and reflection` : "";
      return say(grouped(solutions), `solutions of N = ${n}${classes}. Counted in ${duration(seconds)}.`);
    }
    bar.setAttribute("value", String(progress));
    say(
      `${(100 * (progress ?? 0)).toFixed(1)}%`,
      `N = ${n}: ${duration(seconds)} so far${seconds_left ? `, about ${duration(seconds_left)} left` : ""}.`,
    );
  };
  bar.hidden = false;
  button("start").disabled = true;
  report({ seconds: 0, progress: 0 });
  try {
    await runJob("count", { n, unique: input("count-unique").checked }, report);
  } finally {
    bar.hidden = true;
    button("start").disabled = false;
    if (!isDone) say("Stopped", `For a long count that can be resumed, use: queens count ${n} --ledger FILE`);
  }
}

/** @param {Measured} size */
function tableRow({ n, solutions, unique, nodes, growth, seconds }) {
  const counts = [solutions, unique, nodes].map((count) => (count === null ? LEFT_OUT : grouped(count)));
  const times = [seconds.backtrack, seconds.walk, seconds.join].map((time) =>
    time === null ? LEFT_OUT : duration(time),
  );
  const cells = [String(n), ...counts, growth.nodes ? `×${growth.nodes.toFixed(1)}` : "", ...times];
  return make("tr", {}, ...cells.map((cell) => make("td", { class: cell === LEFT_OUT ? "small" : "" }, cell)));
}

async function measure() {
  const to = sizeIn("growth-size", 4);
  element("growth-rows").replaceChildren();
  element("growth-note").textContent = "";
  const add = (/** @type {{ size: Measured, charts: string[] }} */ { size, charts }) => {
    element("growth-rows").append(tableRow(size));
    element("charts").replaceChildren(
      ...charts.map((chart) => new DOMParser().parseFromString(chart, "image/svg+xml").documentElement),
    );
  };
  const mine = ++measurements;
  try {
    await runJob("growth", { from: 4, to }, add);
  } catch (error) {
    if (mine === measurements)
      element("growth-note").textContent = `Stopped before N = ${to}. Measure again for the rest.`;
    throw error;
  }
}

export function enter() {
  return jobs === 0 ? measure() : undefined;
}

export function leave() {}

on("count-form", "submit", count);
on("growth-form", "submit", measure);
on("stop", "click", () => channel.cancel());
addEventListener("pagehide", () => channel.cancel());
