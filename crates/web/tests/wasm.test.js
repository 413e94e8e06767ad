// The library as WebAssembly, with and without a clock. scripts/platforms builds it, and sets SITE.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const module = new WebAssembly.Module(readFileSync(`${process.env.SITE}/transport/queenside.wasm`));

/** A function that answers with the last line of a request. */
function instance(now) {
  let last;
  const send = (start, length) => {
    last = JSON.parse(new TextDecoder().decode(new Uint8Array(wasm.memory.buffer, start, length)));
  };
  const wasm = new WebAssembly.Instance(module, {
    host: { send, now: now ?? (() => assert.fail("there is no clock")) },
  }).exports;
  if (now) wasm.use_clock();
  return (name, body) => {
    const request = new TextEncoder().encode(`${name} ${JSON.stringify(body)}`);
    const start = wasm.reserve(request.length);
    new Uint8Array(wasm.memory.buffer).set(request, start);
    if (!wasm.ask()) throw new Error(last.error);
    return last;
  };
}

const query = instance();

test("the module imports no more than it needs", () => {
  assert.deepEqual(
    WebAssembly.Module.imports(module)
      .map(({ name }) => name)
      .sort(),
    ["now", "send"],
  );
});

test("it counts, by backtracking and by the join", () => {
  assert.equal(query("count", { n: 8 }).solutions, "92");
  assert.equal(query("count", { n: 16 }).solutions, "14772512");
  assert.equal(query("count", { n: 13, unique: true }).unique, "9233");
});

test("it lists in order", () => {
  assert.deepEqual(query("solutions", { n: 8, from: 91, count: 5 }), {
    solutions: [[7, 3, 0, 2, 5, 1, 6, 4]],
    more: false,
  });
});

test("it completes a puzzle, or proves that it cannot", () => {
  const { solution } = query("solve", { n: 32, queens: [[3, 5]], blocked: [[0, 0]] });
  const queens = solution.map((column, row) => [row, column]);
  assert.ok(solution[3] === 5 && query("check", { n: 32, queens, blocked: [[0, 0]] }).solution);
  assert.equal(query("solve", { n: 6, queens: [[0, 0]] }).completable, false);
  assert.equal(query("completions", { n: 8, queens: [[0, 0]] }).count, "4");
});

test("what needs a clock is refused, and the module goes on", () => {
  assert.throws(() => query("growth", { from: 4, to: 5 }), /needs a clock/);
  assert.throws(() => query("count", { n: 33 }), /from 1 to 32/);
  assert.equal(query("read", { text: "b4 d3 a2 c1" }).board.n, 4);
});

test("any number of shares add up to the count", () => {
  for (const [n, of, solutions] of [
    [1, 4, 1],
    [3, 2, 0],
    [8, 64, 92],
    [14, 3, 365596],
    [16, 5, 14772512],
  ]) {
    const shares = Array.from({ length: of }, (_, index) => Number(query("share", { n, index, of }).solutions));
    assert.equal(
      shares.reduce((sum, share) => sum + share),
      solutions,
    );
  }
  assert.equal(query("total", { n: 8, unique: true, solutions: "92" }).unique, "12");
  assert.throws(() => query("total", { n: 8, unique: true, solutions: "93" }), /symmetric/);
});

test("with a clock that races, each limit holds", () => {
  let time = 0;
  const hurried = instance(() => (time += 500));
  assert.equal(hurried("completions", { n: 20 }).count, null);
  assert.deepEqual(hurried("trace", { n: 32, count: 1, solution: true }).steps, []);
  assert.deepEqual(hurried("gallery", { n: 32, count: 1 }), { more: null });
  assert.equal(hurried("growth", { from: 20, to: 20 }).size.solutions, null);
  assert.throws(() => hurried("share", { n: 24, index: 0, of: 1 }), /after an hour/);
});
