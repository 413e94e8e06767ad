// Watch: the trace, a step at a time. Steps are fetched in windows, so any size costs the same.

/** @import { Square } from "../api.js" */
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
} from "../dom.js";
import { draw, squaresOf } from "../drawing.js";

/**
 * @typedef {object} Step
 * @property {number} step
 * @property {"start" | "reject" | "place" | "take_back" | "solution" | "end"} event
 * @property {Square | null} square
 * @property {Square | null} by
 * @property {string | null} line
 * @property {number[]} queens
 * @property {number[]} columns
 * @property {number[]} differences
 * @property {number[]} sums
 * @property {string} tried
 * @property {string} placed
 * @property {string} taken_back
 * @property {string} solutions
 * @property {string} sentence
 */

const WINDOW = 1000;
const SETS = /** @type {const} */ ([
  ["columns", "column"],
  ["differences", "row - column"],
  ["sums", "row + column"],
]);
const COUNTERS = /** @type {const} */ (["step", "tried", "placed", "taken_back", "solutions"]);

const channel = new Channel();
let n = 6;
let position = 0;
/** @type {Step[]} */
let steps = [];
/** Counts the times that playing began or stopped, so that an old run knows to end. */
let run = 0;
let isPlaying = false;

const stepsASecond = () => 2 ** Number(input("speed").value);
const stepAt = (/** @type {number} */ number) => steps.find((step) => step.step === number);

/** @param {Step} step */
function paint(step) {
  const { square, by, event } = step;
  const isRejected = event === "reject";
  /** @type {Square[]} */
  const failed =
    square && (isRejected || event === "take_back")
      ? Array.from({ length: square[1] }, (_, column) => [square[0], column])
      : [];
  const [queens, here] = [squaresOf(step.queens), square ? [square] : []];
  const marks = {
    failed,
    rejected: isRejected ? here : [],
    conflicts: by ? [by] : [],
    attacks: by ? [[by, ...here]] : [],
  };
  element("watch-board").replaceChildren(
    draw({ n, labels: "numbers", queens, current: event === "solution" ? queens : here, ...marks }),
  );
  // A formula stays on one line.
  element("sentence").textContent = step.sentence.replace(/ ([-+=]) /g, "\u00a0$1\u00a0").replaceAll("-", "−");
  for (const [set, line] of SETS) {
    // A set is in the order of its queens' rows.
    const chip = (/** @type {number} */ value, /** @type {number} */ row) =>
      make("span", { class: step.line === line && by?.[0] === row ? "culprit" : "" }, String(value));
    element(`set-${set}`).replaceChildren(...step[set].map(chip));
  }
  for (const counter of COUNTERS) element(`counter-${counter}`).textContent = grouped(step[counter]);
  button("back").disabled = step.step === 0;
  for (const id of ["forward", "to-solution", "run"]) button(id).disabled = event === "end";
  if (event === "end") setPlaying(false);
}

/** @param {number} wanted */
async function goTo(wanted) {
  const isBack = wanted < position;
  position = Math.max(0, wanted);
  if (stepAt(position)) {
    channel.cancel();
  } else if (steps.at(-1)?.event !== "end" || position < steps[0].step) {
    const from = Math.max(0, position - (isBack ? WINDOW - 20 : 100));
    steps = /** @type {{ steps: Step[] }} */ (await channel.ask("trace", { n, from, count: WINDOW })).steps;
  }
  const step = stepAt(position) ?? steps[steps.length - 1];
  position = step.step;
  paint(step);
}

/** @param {boolean} playing */
function setPlaying(playing) {
  isPlaying = playing;
  run += 1;
  button("run").textContent = playing ? "Pause" : "Play";
  // A screen reader cannot keep up with an animation.
  element("sentence").ariaLive = playing ? "off" : "polite";
}

async function play() {
  setPlaying(true);
  const mine = run;
  let [owed, before] = [1, performance.now()];
  try {
    while (run === mine) {
      if (owed >= 1) await goTo(position + Math.floor(owed));
      await new Promise(requestAnimationFrame);
      const now = performance.now();
      [owed, before] = [(owed % 1) + (Math.min(now - before, 80) * stepsASecond()) / 1000, now];
    }
  } finally {
    if (run === mine) setPlaying(false);
  }
}

/** @param {number} wanted */
function jumpTo(wanted) {
  setPlaying(false);
  return goTo(wanted);
}

async function toNextSolution() {
  setPlaying(false);
  const found = /** @type {{ steps: Step[] }} */ (
    await channel.ask("trace", { n, from: position + 1, count: 1, solution: true })
  ).steps;
  if (found.length === 0)
    return tell(
      "The next solution is too many steps away to watch. That is why large boards need better methods.",
      "note",
    );
  steps = found;
  await goTo(found[0].step);
}

/** @param {number} size */
function start(size) {
  if (size !== n) [n, steps, position] = [size, [], 0];
  showSize("watch-size", n);
  remember("watch", { n });
  return jumpTo(position);
}

function showSpeed() {
  element("speed-text").textContent = `${stepsASecond()} step${stepsASecond() === 1 ? "" : "s"} a second`;
}

/** @param {URLSearchParams} state */
export function enter(state) {
  showSpeed();
  return start(parseSize(state.get("n") ?? String(n)));
}

export function leave() {
  setPlaying(false);
  channel.cancel();
}

on("watch-size", "change", () => start(sizeIn("watch-size")));
on("run", "click", () => (isPlaying ? setPlaying(false) : play()));
on("back", "click", () => jumpTo(position - 1));
on("forward", "click", () => jumpTo(position + 1));
on("restart", "click", () => jumpTo(0));
on("to-solution", "click", toNextSolution);
on("speed", "input", showSpeed);
addEventListener("keydown", ({ key, target, altKey }) => {
  const move = ["ArrowLeft", "", "ArrowRight"].indexOf(key) - 1;
  if (!element("watch").hidden && Math.abs(move) === 1 && !altKey && !(target instanceof HTMLInputElement))
    guarded(jumpTo)(position + move);
});
