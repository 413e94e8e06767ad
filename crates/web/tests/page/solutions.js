import assert from "node:assert/strict";
import { assertNoJobRuns, pageTest, setSize, shows } from "../support.js";

pageTest("Solutions pages, and opens a class", "#solutions", async (page) => {
  for (const place of ["1 to 24", "25 to 48", "49 to 72"]) {
    await shows(page, "gallery-place", `${place} of 92`);
    await page.click("#next");
  }
  await shows(page, "gallery-place", "73 to 92 of 92");
  assert.ok(await page.isDisabled("#next"));
  await page.check("#show-unique");
  await shows(page, "gallery-place", "1 to 12 of 12");
  await page.getByRole("button", { name: "Class 10" }).click();
  await shows(page, "class-title", "4 different images");
  await page.getByRole("link", { name: "quarter turn clockwise", exact: true }).click();
  await shows(page, "play-outlook", "Solved");
});

pageTest("a page past the last shows the last", "#solutions?n=6&page=9", async (page) => {
  await shows(page, "gallery-place", "1 to 4 of 4");
  await setSize(page, "solutions-size", "2");
  await shows(page, "gallery-remark", "Size 2 has no solution");
});

pageTest("large solutions are dots, and show as they come", "#solutions?n=20", async (page, host) => {
  await shows(page, "gallery-place", "1 to 24");
  assert.deepEqual([await page.locator("#gallery .dots").count(), await page.locator("#gallery use").count()], [24, 0]);
  await setSize(page, "solutions-size", "30");
  await page
    .locator('#gallery [title^="0 2 4 1 3 8 10 12 14 6 22 25 27 24 21 23 29 26 28"]')
    .first()
    .waitFor({ timeout: 70_000 });
  await page.getByRole("link", { name: "Play" }).click();
  await assertNoJobRuns(page, host);
});

pageTest("the second of two clicks does not land on what the first opened", "#solutions", async (page) => {
  const twice = async (locator, opened) => {
    const { x, y, width, height } = await locator.boundingBox();
    await page.mouse.click(x + width / 2, y + height / 2);
    await opened();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
  };
  await shows(page, "gallery-place", "1 to 24");
  await twice(page.getByRole("button", { name: "Solution 9" }), () => page.locator("#class[open]").waitFor());
  assert.ok(await page.isVisible("#images"));
  await twice(page.locator("#images a").first(), () => shows(page, "play-outlook", "Solved"));
  assert.equal(await page.locator("#play-board use").count(), 8);
});
