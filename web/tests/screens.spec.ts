// Small screens: what must be seen together.

import type { Locator } from "@playwright/test";
import { areTogether, audit, expect, MAGIC, SUDOKU_RULES, test } from "./visitor";

test.use({ hasTouch: true, isMobile: true });

const topOf = async (part: Locator) => (await part.boundingBox())?.y ?? NaN;

test.describe("a phone on its side", () => {
  test.use({ viewport: { width: 740, height: 340 }, colorScheme: "dark" });

  test("the board is whole, beside the pad, in Play and in Make", async ({ visitor, page }) => {
    const pad = page.getByRole("group", { name: "Number pad" });
    await visitor.play(SUDOKU_RULES);
    await areTogether(visitor.figure, pad);
    await visitor.at(9, 9).tap();
    await pad.getByRole("button", { name: "4" }).tap();
    await expect(visitor.at(9, 9)).toHaveValue("4");
    await audit(page);

    await visitor.pick("twenty-four");
    await areTogether(visitor.figure, page.locator(".pad"));
    await areTogether(visitor.figure, page.locator(".brackets"));

    await visitor.open(MAGIC(4));
    await visitor.at(4, 4).tap();
    await areTogether(visitor.figure, pad);
    await visitor.tab("Explain");
    await expect(visitor.figure).toBeInViewport({ ratio: 0.99 });
    await audit(page);
  });
});

test.describe("a small phone", () => {
  test.use({ viewport: { width: 360, height: 560 } });

  test("the first page's pad is whole under its figure", async ({ visitor, page }) => {
    await visitor.arrive();
    await visitor.at(1, 1).tap();
    await areTogether(visitor.figure, page.locator(".pad"));
  });

  test("Explain's next button stays in reach through a long explanation", async ({ visitor, page }) => {
    await visitor.arrive();
    await visitor.pickToMake("easy-sudoku");
    await visitor.tab("Explain");
    await visitor.button("Explain it all").tap();
    const next = visitor.button("Next step");
    await areTogether(visitor.figure, next);
    const top = await topOf(next);
    for (let step = 0; step < 8; step++) await next.tap();
    await areTogether(visitor.figure, next);
    await areTogether(visitor.figure, page.locator('[aria-current="step"]'));
    expect(await topOf(next)).toBeCloseTo(top, 0);
  });

  test("the line being typed stays where it is when the figure is first drawn", async ({ visitor, page }) => {
    await visitor.arrive();
    await visitor.button("Gallery").tap();
    await visitor.button("Write a new one").tap();
    await expect(visitor.editor).toBeFocused();
    const top = await topOf(visitor.editor);
    await page.keyboard.type("grid 3");
    await visitor.sees("362,880", "Several");
    const halfALine = 13;
    await expect.poll(async () => Math.abs((await topOf(visitor.editor)) - top)).toBeLessThan(halfALine);
    await expect(page.locator(".cm-line")).toBeInViewport({ ratio: 0.99 });
  });

  test("the letters of a wide figure are legible", async ({ visitor, page }) => {
    await visitor.arrive();
    await visitor.pick("five-rings");
    await expect(page.locator(".cell-name")).toHaveCount(9);
    await expect(page.locator(".cell-name").first()).toHaveCSS("font-size", "13px");
  });
});
