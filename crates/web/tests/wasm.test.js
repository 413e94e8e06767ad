// The library as WebAssembly, with nothing from its host. scripts/platforms builds it, and sets WASM.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const module = new WebAssembly.Module(readFileSync(process.env.WASM));
const { memory, reserve, ask, reply } = new WebAssembly.Instance(module, {}).exports;

function query(name, body) {
  const request = new TextEncoder().encode(`${name} ${JSON.stringify(body)}`);
  const start = reserve(request.length);
  new Uint8Array(memory.buffer).set(request, start);
  const length = ask();
  const text = new TextDecoder().decode(new Uint8Array(memory.buffer, reply(), Math.abs(length)));
  if (length < 0) throw new Error(text);
  return JSON.parse(text);
}

test("the module imports nothing, and is built with SIMD", () => {
  assert.deepEqual(WebAssembly.Module.imports(module), []);
  const [features] = WebAssembly.Module.customSections(module, "target_features");
  assert.match(new TextDecoder().decode(features), /simd128/);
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
