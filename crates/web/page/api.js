// Requests to the library, which holds all the queens logic. docs/page.md has the routes.

import { element } from "./dom.js";
import * as transport from "./transport/chosen.js";

/** @typedef {[row: number, column: number]} Square */
/** @typedef {{ n: number, queens: Square[], blocked: Square[] }} Board */

/** The requests of one task. Once the task is dropped, none of them answers. */
export class Api {
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
  }

  /** Waits until the library is there, which a static site must first download. */
  async ready() {
    element("loading").hidden = false;
    await transport.ready().finally(() => {
      element("loading").hidden = true;
    });
    this.#signal.throwIfAborted();
  }

  /**
   * @param {string} route
   * @param {object} body
   */
  async text(route, body) {
    await this.ready();
    const text = await transport.ask(route, body, this.#signal);
    this.#signal.throwIfAborted();
    return text;
  }

  /**
   * @template T
   * @param {string} route
   * @param {object} body
   * @returns {Promise<T>}
   */
  async ask(route, body) {
    return JSON.parse(await this.text(route, body));
  }

  /**
   * Follows a long job, which sends a line of JSON at a time.
   * @template T
   * @param {string} route
   * @param {object} body
   * @param {(line: T) => void} each
   */
  async follow(route, body, each) {
    await this.ready();
    await transport.follow(route, body, this.#signal, (line) => this.#signal.aborted || each(/** @type {T} */ (line)));
    this.#signal.throwIfAborted();
  }
}

/** A line of tasks in which each replaces the one before, so that an old answer never lands late. */
export class Channel {
  /** @type {AbortController | undefined} */
  #running;

  get isBusy() {
    return this.#running !== undefined;
  }

  /** Drops the task under way, and its work stops. */
  cancel() {
    this.#running?.abort();
    this.#running = undefined;
  }

  /**
   * @param {(api: Api) => Promise<void>} task
   * @param {(cause: string) => void} fail What the view does if the task fails. A dropped task has not failed.
   */
  async run(task, fail) {
    this.cancel();
    const mine = new AbortController();
    this.#running = mine;
    try {
      await task(new Api(mine.signal));
    } catch (error) {
      if (!mine.signal.aborted) fail(error instanceof Error ? error.message : String(error));
    } finally {
      if (this.#running === mine) this.#running = undefined;
    }
  }
}
