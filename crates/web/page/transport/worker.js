// A worker that runs the WebAssembly module. Its first message is the module, and each later one a request.

/** @typedef {{ memory: WebAssembly.Memory, use_clock(): void, reserve(length: number): number, ask(): number }} Exports */

/** @type {Exports} */
let wasm;

/**
 * Addresses past 2 GiB come as negative numbers.
 * @param {number} start
 * @param {number} length
 */
const bytesAt = (start, length) => new Uint8Array(wasm.memory.buffer, start >>> 0, length);

const host = {
  now: () => performance.now(),
  send: (/** @type {number} */ start, /** @type {number} */ length) =>
    postMessage(new TextDecoder().decode(bytesAt(start, length))),
};

addEventListener("message", ({ data }) => {
  if (data instanceof WebAssembly.Module) {
    wasm = /** @type {Exports} */ (new WebAssembly.Instance(data, { host }).exports);
    wasm.use_clock();
    postMessage(true);
  } else {
    const request = new TextEncoder().encode(data);
    bytesAt(wasm.reserve(request.length), request.length).set(request);
    postMessage(Boolean(wasm.ask()));
  }
});
