// Requests to the server, which holds all the queens logic. docs/page.md has the routes.

/** @typedef {[row: number, column: number]} Square */
/** @typedef {{ n: number, queens: Square[], blocked: Square[] }} Board */

/** A line of requests in which each replaces the one before, so that an old answer never lands late. */
export class Channel {
  #latest = new AbortController();

  /** Drops the request under way. The server then stops its work. */
  cancel() {
    this.#latest.abort();
    this.#latest = new AbortController();
  }

  /**
   * @param {string} route
   * @param {object} body
   */
  async #send(route, body) {
    this.cancel();
    const { signal } = this.#latest;
    const request = {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
      signal,
    };
    const response = await fetch(`/api/${route}`, request).catch(() => {
      signal.throwIfAborted();
      throw new Error("The server does not answer. Is “queens serve” still running?");
    });
    if (!response.ok) throw new Error((await response.json()).error);
    return { response, signal };
  }

  /**
   * @template T
   * @param {string} route
   * @param {object} body
   * @returns {Promise<T>}
   */
  async ask(route, body) {
    const { response, signal } = await this.#send(route, body);
    const answer = await response.json();
    signal.throwIfAborted();
    return answer;
  }

  /**
   * @param {string} route
   * @param {object} body
   */
  async download(route, body) {
    return (await this.#send(route, body)).response.blob();
  }

  /**
   * Follows a long job, which sends a line of JSON at a time.
   * @template T
   * @param {string} route
   * @param {object} body
   * @param {(line: T) => void} each
   */
  async follow(route, body, each) {
    const { response, signal } = await this.#send(route, body);
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
      signal.throwIfAborted();
      const lines = (rest + chunk.value).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines.map((line) => JSON.parse(line))) {
        if (line.error) throw new Error(line.error);
        each(line);
      }
    }
  }
}
