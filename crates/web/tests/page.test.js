// Each view, end to end, in Chromium. QUEENS names the command, and CHROMIUM the browser.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

let server;
let browser;
let address;

before(async () => {
  server = spawn(process.env.QUEENS, ["serve", "--port", "0", "--no-open"], { stdio: ["ignore", "pipe", "ignore"] });
  address = String(await once(server.stdout, "data")).trim();
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
});

after(async () => {
  server.kill();
  await browser?.close();
});

/** A test on a fresh page, which must log no error. */
function pageTest(name, hash, body, options = {}) {
  test(name, async () => {
    const context = await browser.newContext(options);
    const [page, errors] = [await context.newPage(), []];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.message));
    try {
      await page.goto(address + hash);
      await body(page);
      assert.deepEqual(errors, []);
    } finally {
      await context.close();
    }
  });
}

const shows = (page, id, text) => page.locator(`#${id}`, { hasText: text }).waitFor();
const square = (page, name) => page.getByRole("gridcell", { name: new RegExp(`^${name}\\b`) });

async function setSize(page, id, size) {
  await page.fill(`#${id}`, size);
  await page.press(`#${id}`, "Enter");
}

/** The server takes one long job at a time, so this succeeds only once the last has let go of the cores. */
async function assertNoJobRuns() {
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: '{"n":8}' };
  assert.match(await (await fetch(`${address}api/count`, request)).text(), /"solutions":"92"/);
}

pageTest("Play judges the board, and its address holds it", "", async (page) => {
  await shows(page, "play-outlook", "92 ways");
  await square(page, "b4").click();
  await square(page, "d5").click();
  await shows(page, "play-outlook", "in 2 ways");
  await square(page, "b8, attacked").click();
  await shows(page, "play-detail", "share column 1");
  await square(page, "b8, queen, in conflict").waitFor();
  await page.click("#hint");
  await shows(page, "play-hint", "Take back");
  await page.click("#undo");
  await page.click("#redo");
  await page.keyboard.press("Control+z");
  await page.reload();
  await shows(page, "play-outlook", "in 2 ways");
  await page.click("#hint");
  await shows(page, "play-hint", "Try a queen on");
  await page.click("#complete");
  await shows(page, "play-outlook", "Solved");
});

pageTest("Play works by keyboard", "#play?n=4", async (page) => {
  await square(page, "a4").focus();
  for (const key of ["ArrowRight", "b"]) await page.keyboard.press(key);
  await shows(page, "play-outlook", "exactly one way");
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await shows(page, "play-outlook", "cannot be completed");
  assert.ok(page.url().endsWith("#play?n=4&queens=1,1&blocked=0,1"));
});

pageTest(
  "every view fits a phone, and Play works by touch",
  "#play?n=4",
  async (page) => {
    await page.getByLabel("Block", { exact: true }).tap();
    await square(page, "c4").tap();
    await shows(page, "play-outlook", "exactly one way");
    for (const [view, content] of [
      ["Watch", "#watch svg"],
      ["Solutions", "#gallery svg"],
      ["Count", "#charts svg"],
      ["Play", "#play svg"],
    ]) {
      await page.getByRole("link", { name: view }).tap();
      await page.locator(content).first().waitFor();
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, view);
    }
  },
  { viewport: { width: 360, height: 740 }, hasTouch: true, colorScheme: "dark" },
);

pageTest("Play reads pasted boards as text, and saves a picture", "", async (page) => {
  await page.click("summary");
  await page.fill("#paste", "1 3 0 <img/src=x>");
  await page.click("#load");
  await shows(page, "message", "<img/src=x>");
  await page.fill("#paste", "1Q2/3Q/Q3/2Q1 w - - 0 1");
  await page.click("#load");
  await shows(page, "play-outlook", "Solved");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save-png")]);
  assert.equal((await readFile(await download.path())).toString("latin1", 1, 4), "PNG");
});

pageTest("a slow old answer never overwrites a newer one", "#play?n=6", async (page) => {
  await shows(page, "play-outlook", "4 ways");
  const held = [];
  await page.route("**/api/completions", (route) => held.push(route), { times: 1 });
  await Promise.all([page.waitForRequest("**/api/completions"), square(page, "b6").click()]);
  await setSize(page, "play-size", "5");
  await shows(page, "play-outlook", "10 ways");
  await held[0].continue();
  await page.click("#hint");
  await shows(page, "play-hint", "Try");
  assert.match(await page.textContent("#play-outlook"), /10 ways/);
});

pageTest("bad sizes and addresses give a message", "#play?n=8&queens=<b>x</b>", async (page) => {
  await shows(page, "message", "<b>x</b>");
  await shows(page, "play-outlook", "92 ways");
  for (const view of ["play", "watch", "solutions", "count"]) {
    await page.goto(`${address}#${view}`);
    for (const size of ["0", "-1", "50", "eight"]) {
      await setSize(page, `${view}-size`, size);
      await shows(page, "message", `from 1 to 32, not “${size}”`);
    }
  }
});

pageTest("Watch steps both ways, and plays to the end", "#watch?n=4", async (page) => {
  await shows(page, "sentence", "The board is empty");
  for (let step = 0; step < 3; step++) await page.click("#forward");
  await shows(page, "sentence", "Try (1,1): no, the queen on (0,0) has row − column = 0");
  assert.equal(await page.textContent("#set-differences .culprit"), "0");
  await page.click("#back");
  await shows(page, "sentence", "has column 0");
  await page.click("#to-solution");
  await shows(page, "sentence", "Solution 1: [1, 3, 0, 2]");
  await page.click("#back");
  await shows(page, "sentence", "Try (3,2)");
  await page.fill("#speed", "9");
  await page.click("#run");
  await shows(page, "sentence", "The search is over");
  assert.deepEqual(
    [await page.textContent("#counter-solutions"), await page.textContent("#counter-placed")],
    ["2", "16"],
  );
});

pageTest("Watch plays and pauses on the largest board", "#watch?n=32", async (page) => {
  await shows(page, "sentence", "The board is empty");
  await page.fill("#speed", "10");
  await page.click("#run");
  await shows(page, "counter-step", /\d,\d{3}/);
  await page.getByRole("button", { name: "Pause" }).click();
  await page.click("#restart");
  await shows(page, "sentence", "The board is empty");
});

pageTest("Solutions pages, and opens a class", "#solutions", async (page) => {
  await shows(page, "gallery-place", "1 to 24 of 92");
  for (let turn = 0; turn < 3; turn++) await page.click("#next");
  await shows(page, "gallery-place", "73 to 92 of 92");
  assert.ok(await page.isDisabled("#next"));
  await page.check("#show-unique");
  await shows(page, "gallery-place", "1 to 12 of 12");
  await page.getByRole("button", { name: "Class 10" }).click();
  await shows(page, "class-title", "4 different images");
  await page.getByRole("link", { name: "quarter turn clockwise", exact: true }).click();
  await shows(page, "play-outlook", "Solved");
});

pageTest("Count counts, charts, and stops", "#count", async (page) => {
  await shows(page, "growth-rows", "365,596");
  assert.equal(await page.locator("#charts svg").count(), 2);
  await page.check("#count-unique");
  await setSize(page, "count-size", "16");
  await shows(page, "count-result", "14,772,512");
  await shows(page, "count-detail", "1,846,955");

  await setSize(page, "count-size", "24");
  await shows(page, "count-detail", "left");
  await page.getByRole("link", { name: "Play" }).click();
  await shows(page, "play-outlook", "92 ways");
  await page.getByRole("link", { name: "Count" }).click();
  await page.click("#stop");
  await shows(page, "count-result", "Stopped");
  await assertNoJobRuns();
});

pageTest("a count stops when its tab closes", "#count", async (page) => {
  await setSize(page, "count-size", "24");
  await shows(page, "count-detail", "left");
  await page.close();
  await assertNoJobRuns();
});
