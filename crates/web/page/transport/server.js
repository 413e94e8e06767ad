// Requests to `queens serve`.

import { tell, withdraw } from "../message.js";

const SILENT = "The server does not answer. Is “queens serve” suspended? The page goes on as soon as it is back.";

/** While a request waits, the server is asked a trifle this often, and is silent if that takes this long. */
const [PULSE, PATIENCE] = [1000, 2000];

const HEADERS = { "content-type": "application/json" };

let [waiting, isFeeling, isSilent] = [0, false, false];

/** A suspended server keeps its connections, so no request fails. Nor is one dropped: it may be a long count. */
async function feelPulse() {
  isFeeling = true;
  while (await new Promise((resolve) => setTimeout(() => resolve(waiting > 0), PULSE))) {
    const timer = setTimeout(() => {
      isSilent = true;
      tell(SILENT);
    }, PATIENCE);
    await fetch("api/check", { method: "POST", headers: HEADERS, body: '{"n":1}' }).catch(() => {});
    clearTimeout(timer);
    isSilent = false;
    withdraw(SILENT);
  }
  isFeeling = false;
}

/**
 * @template T
 * @param {Promise<T>} request
 */
function watched(request) {
  waiting += 1;
  if (isSilent) tell(SILENT);
  if (!isFeeling) feelPulse();
  return request.finally(() => {
    waiting -= 1;
  });
}

export async function ready() {}

/**
 * Whatever the browser calls a lost connection, the cause is the same.
 * @returns {never}
 */
function lost() {
  throw new Error("The server does not answer. Is “queens serve” still running?");
}

/**
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} signal
 */
async function post(route, body, signal) {
  const request = { method: "POST", headers: HEADERS, body: JSON.stringify(body), signal };
  const response = await watched(fetch(`api/${route}`, request)).catch(lost);
  if (!response.ok) throw new Error((await response.json().catch(lost)).error);
  return response;
}

/**
 * The text of a query's answer.
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} signal
 */
export async function ask(route, body, signal) {
  return watched((await post(route, body, signal)).text()).catch(lost);
}

/**
 * Hands over each line of a job.
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} signal
 * @param {(line: object) => void} each
 */
export async function follow(route, body, signal, each) {
  const reader = (await post(route, body, signal)).body?.pipeThrough(new TextDecoderStream()).getReader() ?? lost();
  for (let rest = ""; ; ) {
    const { done, value } = await watched(reader.read()).catch(lost);
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines.map((line) => JSON.parse(line))) {
      if (line.error) throw new Error(line.error);
      each(line);
    }
  }
}
