// Requests to `queens serve`.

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
  const headers = { "content-type": "application/json" };
  const response = await fetch(`api/${route}`, { method: "POST", headers, body: JSON.stringify(body), signal }).catch(
    lost,
  );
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
  return (await post(route, body, signal)).text().catch(lost);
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
    const { done, value } = await reader.read().catch(lost);
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines.map((line) => JSON.parse(line))) {
      if (line.error) throw new Error(line.error);
      each(line);
    }
  }
}
