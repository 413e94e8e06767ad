// Solutions: a paged gallery that fills as they are found, and the images of one solution.

/** @import { Api } from "../api.js" */
import { Channel } from "../api.js";
import { dialog, element, enable, input, make, showWorking, write } from "../dom.js";
import { squaresOf, thumbnail } from "../drawing.js";
import { tell } from "../message.js";
import { View } from "../view.js";
import { barren, counted, grouped, parseNumber, parseSize } from "../words.js";

/**
 * @typedef {object} State
 * @property {number} n
 * @property {boolean} unique
 * @property {number} page
 * @property {number[][]} solutions Those of this page, so far.
 * @property {"searching" | "more" | "last" | "slow" | "failed"} phase
 * @property {string | null} total
 */

/** @typedef {{ name: string, solution: number[], same_as: string | null }} Image */

const PAGE = 24;

const [pages, classes] = [new Channel(), new Channel()];

/** @type {View<State>} */
const view = new View(
  /** @type {State} */ ({ n: 8, unique: false, page: 1, solutions: [], phase: "searching", total: null }),
  {
    name: "solutions",
    paint,
    size: ({ n }) => n,
    resize: (n) => show({ n, page: 1 }),
    address: ({ n, unique, page }) => ({ n, unique: unique ? 1 : "", page }),
  },
);

/** @param {State} state */
function remark({ n, unique, page, solutions, phase }) {
  if (phase === "searching") return "Searching…";
  if (phase === "failed") return solutions.length > 0 ? "The search broke off." : "Nothing has been searched.";
  const command = `queens list ${n}${unique ? " --unique" : ""}`;
  if (phase === "slow") return `The search stopped after a minute. For more, use the command: ${command}`;
  return solutions.length > 0 ? "" : barren(n) || `There is no page ${grouped(page)}.`;
}

/** @param {State} state */
function paint(state) {
  const { unique, page, solutions, phase, total } = state;
  const [gallery, from] = [element("gallery"), (page - 1) * PAGE];
  if (solutions.length === 0) gallery.replaceChildren();
  for (let index = gallery.childElementCount; index < solutions.length; index++) {
    const [solution, title] = [solutions[index], `${unique ? "Class" : "Solution"} ${grouped(from + index + 1)}`];
    const card = make("button", { type: "button", title: solution.join(" ") }, thumbnail(solution), title);
    card.addEventListener("click", () => openClass(solution, title));
    gallery.append(card);
  }
  const range = `${grouped(from + 1)} to ${grouped(from + solutions.length)}${total ? ` of ${grouped(total)}` : ""}`;
  write("gallery-place", solutions.length > 0 ? range : "");
  write("gallery-remark", remark(state));
  showWorking("gallery-remark", phase === "searching");
  input(unique ? "show-unique" : "show-all").checked = true;
  enable("previous", page > 1);
  enable("next", phase === "more" || phase === "searching");
}

/**
 * @param {number[]} solution
 * @param {string} title
 */
function openClass(solution, title) {
  const card = (/** @type {Image} */ { name, solution, same_as }) => {
    const href = `#play?n=${solution.length}&queens=${squaresOf(solution).join(";")}`;
    const caption = same_as ? `${name}: the same as “${same_as}”` : name;
    return make("a", { href, class: same_as ? "repeat" : "" }, thumbnail(solution), caption);
  };
  const open = async (/** @type {Api} */ api) => {
    const { images } = /** @type {{ images: Image[] }} */ (await api.ask("images", { solution }));
    write("class-title", `${title}: ${counted(images.filter((image) => !image.same_as).length, "different image")}`);
    element("images").replaceChildren(...images.map(card));
    dialog("class").showModal();
  };
  classes.run(open, (cause) => tell(cause, { retry: () => openClass(solution, title) }));
}

/** @param {Api} api */
async function search(api) {
  const { n, unique, page } = view.state;
  const take = (/** @type {{ solution?: number[], more?: boolean | null }} */ { solution, more }) => {
    if (solution) view.set({ solutions: [...view.state.solutions, solution] });
    else view.set({ phase: more === null ? "slow" : more ? "more" : "last" });
  };
  await api.follow("gallery", { n, unique, from: (page - 1) * PAGE, count: PAGE }, take);
  const { count } = /** @type {{ count: string | null }} */ (await api.ask("completions", { n, unique }));
  // Next can be pressed before it is known that a page is the last.
  const last = count ? Math.max(1, Math.ceil(Number(count) / PAGE)) : page;
  if (page > last) show({ page: last });
  else view.set({ total: count });
}

/** @param {Partial<State>} change */
function show(change = {}) {
  classes.cancel();
  view.set({ ...change, solutions: [], phase: "searching", total: null });
  pages.run(search, (cause) => {
    if (view.state.phase === "searching") view.set({ phase: "failed" });
    tell(cause, { retry: show });
  });
}

/** @param {number} pages */
function turn(pages) {
  show({ page: view.state.page + pages });
  scrollTo(0, 0);
}

/** @param {URLSearchParams} fields */
export function enter(fields) {
  const [n, page] = [parseSize(fields.get("n") ?? "8"), parseNumber(fields.get("page") ?? "1", "page", 1, 999_999)];
  show(fields.size === 0 ? {} : { n, unique: fields.get("unique") === "1", page });
  view.showSize();
}

export function leave() {
  pages.cancel();
  classes.cancel();
  dialog("class").close();
}

view.onChoice(
  "which",
  () => input("show-unique").checked,
  (unique) => show({ unique, page: 1 }),
);
view.on("previous", "click", () => turn(-1));
view.on("next", "click", () => turn(1));
