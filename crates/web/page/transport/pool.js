// Workers that each run one request at a time. With no memory in common, the only way to stop one is to end it.

const MOST_IDLE = 3;

/** Most abandoned requests end by themselves within so many milliseconds, and their workers can be kept. */
const GRACE = 100;

/** @type {Worker[]} */
const idle = [];

/** @type {Promise<[WebAssembly.Module, string]> | undefined} */
let loading;

/** @param {string} name */
async function download(name) {
  const response = await fetch(new URL(name, import.meta.url)).catch(() => undefined);
  const bytes = response?.ok ? await response.arrayBuffer().catch(() => undefined) : undefined;
  if (!bytes) throw new Error(`The page could not load ${name}. Is the network still there?`);
  return bytes;
}

/**
 * The script is kept as a blob, so a page that has loaded needs no network for a new worker.
 * @returns {Promise<[WebAssembly.Module, string]>}
 */
async function load() {
  const [wasm, script] = await Promise.all([download("queenside.wasm"), download("worker.js")]);
  try {
    return [await WebAssembly.compile(wasm), URL.createObjectURL(new Blob([script], { type: "text/javascript" }))];
  } catch {
    throw new Error("This browser cannot run the page, which needs WebAssembly with SIMD. Try a newer one.");
  }
}

async function spawn() {
  loading ??= load().catch((error) => {
    loading = undefined;
    throw error;
  });
  const [module, script] = await loading;
  const worker = new Worker(script);
  worker.postMessage(module);
  return worker;
}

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
