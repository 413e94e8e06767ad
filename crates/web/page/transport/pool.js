// Workers that each run one request at a time. With no memory in common, the only way to stop one is to end it.

import { spawn } from "./module.js";

const MOST_IDLE = 3;

/** Most abandoned requests end by themselves within so many milliseconds, and their workers can be kept. */
const GRACE = 100;

/** @type {Worker[]} */
const idle = [];

/** @param {Worker} worker */
function release(worker) {
  if (idle.length < MOST_IDLE) idle.push(worker);
  else worker.terminate();
}

/**
 * Hands over each text that a request sends.
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {(text: string) => void} each
 * @param {boolean} isLarge Its worker then ends, since a module never gives memory back.
 * @returns {Promise<void>}
 */
export async function call(route, body, signal, each, isLarge = false) {
  const worker = idle.pop() ?? (await spawn());
  if (signal.aborted) release(worker);
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    let timer = 0;
    const abandon = () => {
      timer = setTimeout(() => end(false), isLarge ? 0 : GRACE);
      reject(signal.reason);
    };
    const end = (/** @type {boolean} */ isKept) => {
      clearTimeout(timer);
      signal.removeEventListener("abort", abandon);
      worker.onmessage = null;
      if (isKept) release(worker);
      else worker.terminate();
    };
    signal.addEventListener("abort", abandon);
    worker.onmessage = ({ data }) => {
      if (typeof data !== "string") {
        end(!isLarge);
        resolve();
      } else if (data.startsWith('{"error":')) {
        reject(new Error(JSON.parse(data).error));
      } else if (!signal.aborted) {
        each(data);
      }
    };
    worker.onerror = (event) => {
      event.preventDefault();
      end(false);
      reject(new Error("The work broke off. The browser may have run out of memory."));
    };
    worker.postMessage(`${route} ${JSON.stringify(body)}`);
  });
}
