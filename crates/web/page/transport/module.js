// Loads the WebAssembly module, and starts workers on it. Each way that this can fail is told by its real cause.

const POLICY = "script-src 'self' 'wasm-unsafe-eval'; worker-src blob:; connect-src 'self'";

/** The least module that uses SIMD: one function that returns a vector of zeros. */
const WITH_SIMD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];

/** A browser tells of a violation in an event of its own, within so many milliseconds of the failure. */
const VIOLATION_WAIT = 100;

/** @type {Promise<[WebAssembly.Module, string]> | undefined} */
let loading;

let isForbidden = false;
addEventListener("securitypolicyviolation", ({ disposition, effectiveDirective, blockedURI }) => {
  const isOurs = blockedURI !== "inline" && /^(script|worker|child|connect)-src$/.test(effectiveDirective);
  isForbidden ||= disposition === "enforce" && isOurs;
});

/**
 * @param {string} cause What it is, unless the host's policy is to blame.
 * @returns {Promise<never>}
 */
async function fail(cause) {
  loading = undefined;
  await new Promise((resolve) => setTimeout(resolve, VIOLATION_WAIT));
  throw new Error(isForbidden ? `This host's Content-Security-Policy stops the page. It must allow: ${POLICY}` : cause);
}

/** @param {string} name */
async function download(name) {
  const response = await fetch(new URL(name, import.meta.url)).catch(() => undefined);
  const bytes = response?.ok ? await response.arrayBuffer().catch(() => undefined) : undefined;
  if (response && !response.ok) return fail(`The page could not load ${name}: the host answered ${response.status}.`);
  if (!bytes) return fail(`The page could not load ${name}. Is the network still there?`);
  if (/^\s*</.test(new TextDecoder().decode(bytes.slice(0, 100))))
    return fail(`The host sent a web page in place of transport/${name}. Is that file missing there?`);
  return bytes;
}

/**
 * The script is kept as a blob, so a page that has loaded needs no network for a new worker.
 * @returns {Promise<[WebAssembly.Module, string]>}
 */
async function compile() {
  const [wasm, script] = await Promise.all([download("queenside.wasm"), download("worker.js")]);
  if (!globalThis.WebAssembly?.validate(new Uint8Array(WITH_SIMD)))
    return fail("This browser cannot run the page, which needs WebAssembly with SIMD. Try a newer one.");
  const module = await WebAssembly.compile(wasm).catch(() =>
    fail("The host's copy of transport/queenside.wasm is damaged. Was it sent whole, and as a binary file?"),
  );
  return [module, URL.createObjectURL(new Blob([script], { type: "text/javascript" }))];
}

export function load() {
  loading ??= compile();
  return loading;
}

/** A worker that has answered once, so that a later error is one of its work. */
export async function spawn() {
  const [module, script] = await load();
  /** @type {Promise<Worker>} */
  const started = new Promise((resolve, reject) => {
    const worker = new Worker(script);
    worker.onmessage = () => resolve(worker);
    worker.onerror = (event) => {
      event.preventDefault();
      worker.terminate();
      reject(event);
    };
    worker.postMessage(module);
  });
  return started.catch((error) => fail(`The page could not start a worker: ${error.message ?? "it gave no cause"}`));
}
