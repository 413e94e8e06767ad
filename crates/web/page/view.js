// The one owner of a view's state. Whatever changes goes through `set`, and the screen and the address follow from it.

import { holdAddress, remember } from "./address.js";
import { element, input } from "./dom.js";
import { attempt } from "./message.js";
import { parseSize } from "./words.js";

/**
 * @template State
 * @typedef {object} Parts
 * @property {string} name The id of its element. That of its size's field is `NAME-size`.
 * @property {(state: State) => void} paint
 * @property {(state: State) => number} size
 * @property {(n: number) => void} resize
 * @property {(state: State) => Record<string, string | number>} [address]
 * @property {number} [least] The smallest size.
 * @property {number} [most] The largest.
 */

/** A field reports its change as the mouse goes down elsewhere. Acting then would pull the target from under the click. */
let isPressing = false;
for (const type of ["mousedown", "mouseup", "keydown"]) {
  addEventListener(type, () => (isPressing = type === "mousedown"), { capture: true });
}

/** @template State */
export class View {
  #parts;
  #state;
  #field;

  /**
   * @param {State} state
   * @param {Parts<State>} parts
   */
  constructor(state, parts) {
    this.#state = state;
    this.#parts = parts;
    this.#field = input(`${parts.name}-size`);
    this.showSize();
    const settle = () => this.isShown && this.#hasTypedSize && this.act(() => {});
    this.#field.addEventListener("change", () => {
      if (isPressing) addEventListener("mouseup", () => setTimeout(settle), { once: true });
      else this.act(() => {});
    });
    this.#field.addEventListener("keydown", ({ key }) => key === "Escape" && attempt(() => this.showSize()));
  }

  /** @returns {Readonly<State>} */
  get state() {
    return this.#state;
  }

  get isShown() {
    return !element(this.#parts.name).hidden;
  }

  get #hasTypedSize() {
    return this.#field.value !== String(this.#parts.size(this.#state));
  }

  /** @param {Partial<State>} change */
  set(change) {
    const { name, paint, size, address } = this.#parts;
    const before = size(this.#state);
    this.#state = { ...this.#state, ...change };
    // An answer that comes in must not wipe a size that is being typed.
    if (size(this.#state) !== before) this.showSize();
    paint(this.#state);
    if (address) remember(name, address(this.#state));
  }

  showSize() {
    this.#field.value = String(this.#parts.size(this.#state));
    this.#field.ariaInvalid = "false";
  }

  /**
   * Does what the user asks, on the size that is typed. If that is no size, it only says so.
   * @param {() => unknown} action
   */
  act(action) {
    holdAddress(false);
    attempt(() => {
      this.#field.ariaInvalid = "true";
      const n = parseSize(this.#field.value, this.#parts.least, this.#parts.most);
      if (n !== this.#parts.size(this.#state)) this.#parts.resize(n);
      this.showSize();
      action();
    });
  }

  /**
   * @param {string} id
   * @param {string} type
   * @param {() => unknown} action
   */
  on(id, type, action) {
    element(id).addEventListener(type, (event) => {
      if (type === "submit") event.preventDefault();
      // A new size may give a disabled button work. Otherwise its click changes nothing, not even the message.
      const isDisabled = () => element(id).ariaDisabled === "true";
      if (this.#hasTypedSize || !isDisabled()) this.act(() => isDisabled() || action());
    });
  }

  /**
   * For a control that holds a choice. It is read first, since a new size repaints it.
   * @template T
   * @param {string} id
   * @param {() => T} read
   * @param {(choice: T) => unknown} action
   */
  onChoice(id, read, action) {
    element(id).addEventListener("change", () => {
      const choice = read();
      this.act(() => action(choice));
      this.set({});
    });
  }
}
