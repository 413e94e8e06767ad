// Solutions: a paged gallery, and the images of one solution.

import { Channel } from "../api.js";
import {
  button,
  dialog,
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
} from "../dom.js";
import { draw, squaresOf } from "../drawing.js";

/** @typedef {{ name: string, solution: number[], same_as: string | null }} Image */

const PAGE = 24;

const [pages, classes] = [new Channel(), new Channel()];
let shown = { n: 8, unique: false, page: 1 };

/** @param {number[]} solution */
const picture = (solution) => draw({ n: solution.length, queens: squaresOf(solution) });

/**
 * @param {number[]} solution
 * @param {string} title
 */
async function openClass(solution, title) {
  const { images } = /** @type {{ images: Image[] }} */ (await classes.ask("images", { solution }));
  const size = images.filter((image) => !image.same_as).length;
  element("class-title").textContent = `${title}: ${size} different image${size === 1 ? "" : "s"}`;
  const card = (/** @type {Image} */ { name, solution, same_as }) => {
    const href = `#play?n=${solution.length}&queens=${squaresOf(solution).join(";")}`;
    return make(
      "a",
      { href, class: same_as ? "repeat" : "" },
      picture(solution),
      same_as ? `${name}: the same as “${same_as}”` : name,
    );
  };
  element("images").replaceChildren(...images.map(card));
  dialog("class").showModal();
}

/** @param {Partial<typeof shown>} change */
async function show(change) {
  shown = { ...shown, ...change };
  const { n, unique, page } = shown;
  const [from, noun] = [(page - 1) * PAGE, unique ? "Class" : "Solution"];
  remember("solutions", { n, unique: unique ? 1 : "", page });
  showSize("solutions-size", n);
  input(unique ? "show-unique" : "show-all").checked = true;
  button("previous").disabled = page === 1;
  button("next").disabled = true;
  element("gallery-place").textContent = "Searching…";

  const { solutions, more } = /** @type {{ solutions: number[][], more: boolean | null }} */ (
    await pages.ask("solutions", { n, unique, from, count: PAGE })
  );
  const cards = solutions.map((solution, index) => {
    const title = `${noun} ${grouped(from + index + 1)}`;
    const card = make("button", { type: "button", title: solution.join(" ") }, picture(solution), title);
    card.addEventListener(
      "click",
      guarded(() => openClass(solution, title)),
    );
    return card;
  });
  element("gallery").replaceChildren(...cards);
  button("next").disabled = !more;
  const none = page === 1 ? `N = ${n} has no solution` : "There are none this far on";
  const place = solutions.length > 0 ? `${grouped(from + 1)} to ${grouped(from + solutions.length)}` : none;
  element("gallery-place").textContent = more === null ? "This page takes too long to reach; use “queens list”" : place;
  if (solutions.length === 0) return;
  const { count } = /** @type {{ count: string | null }} */ (await pages.ask("completions", { n, unique }));
  if (count) element("gallery-place").textContent = `${place} of ${grouped(count)}`;
}

/** @param {URLSearchParams} state */
export function enter(state) {
  if (state.size === 0) return show({});
  const page = state.get("page") ?? "1";
  if (!/^[1-9]\d{0,5}$/.test(page)) throw new Error("A page is a whole number from 1 to 999,999.");
  return show({ n: parseSize(state.get("n") ?? "8"), unique: state.get("unique") === "1", page: Number(page) });
}

export function leave() {
  pages.cancel();
  classes.cancel();
  dialog("class").close();
}

on("solutions-size", "change", () => show({ n: sizeIn("solutions-size"), page: 1 }));
on("show-all", "change", () => show({ unique: false, page: 1 }));
on("show-unique", "change", () => show({ unique: true, page: 1 }));
on("previous", "click", () => show({ page: shown.page - 1 }));
on("next", "click", () => show({ page: shown.page + 1 }));
