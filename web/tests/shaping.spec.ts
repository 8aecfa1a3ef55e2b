// Holes, and a figure of one's own, drawn by pointing.

import type { Page } from "@playwright/test";
import { Setter } from "./setter";
import { audit, expect, test } from "./visitor";

const place = (page: Page, row: number, column: number) =>
  page.getByRole("dialog").getByRole("button", { name: `Row ${row}, column ${column}`, exact: true });
const TRIANGLE = [
  [4, 4],
  [4, 6],
  [6, 3],
  [6, 5],
  [6, 7],
] as const;

test("a magic triangle is drawn from nothing with the mouse, and undone", async ({ visitor, page }) => {
  const setter = new Setter(visitor, "title My figure\nfigure:\n");
  await visitor.arrive();
  await visitor.button("Gallery").click();
  await visitor.button("Draw a figure").click();
  for (const [row, column] of [[8, 2], ...TRIANGLE, [8, 2]] as const) await place(page, row, column).click();
  const drawing = ["        a", "", "      c   d", "", "    e   f   g"];
  await setter.seesRules(...drawing);
  await expect(page.locator('.lattice [aria-pressed="true"]')).toHaveCount(6);
  await audit(page);
  await visitor.button("Done").click();

  for (const side of ["a c e", "a g d", "e f g"]) {
    for (const name of side.split(" ")) await visitor.cell(name).click();
    await visitor.button("Line").click();
  }
  await visitor.button("Give them all the same sum").click();
  const rules = ["lines (a c e), (a d g), (e f g)", "same(sums(lines))"];
  await setter.seesRules(...drawing, ...rules);
  await visitor.sees("24", "Several");

  await visitor.type(visitor.cell("g"), "1");
  await setter.drag("a c");
  await audit(page);
  await visitor.button("Remove the line a c e").click();
  await setter.seesRules(...drawing, "lines (a d g), (e f g)", "same(sums(lines))");
  await visitor.cell("c").click();
  await visitor.cell("c").click({ modifiers: ["Shift"] });
  await visitor.button("Remove the cell").click();
  await visitor.seesInFigure("? ? ? ? 1");
  for (let step = 0; step < 2; step++) await visitor.button("Undo").click();
  await setter.seesRules(...drawing, ...rules);
  await visitor.seesInFigure("? ? ? ? ? 1");
});

test("the keys make holes and cells, and givens stay where they are", async ({ visitor, page }) => {
  const setter = new Setter(visitor, "");
  const rule = "r1c1 < board[5]";
  await visitor.open(`grid 2 by 3  # mine\n${rule}`, { "board[2, 3]": "2" });
  await visitor.at(1, 2).focus();
  await setter.press("Shift+ArrowRight");
  await visitor.button("Make them holes").press("Enter");
  await setter.seesRules("grid 2 by 3:  # mine", "  ? - -", "  ? ? ?", "r1c1 < board[3]");
  await visitor.seesInFigure("? ? ? 2");

  await visitor.button("Holes").press("Enter");
  await expect(place(page, 1, 1)).toBeFocused();
  await setter.press("Space");
  await expect(page.getByRole("dialog")).toContainText("the rule or clue on line 4 needs r1c1");
  await audit(page);
  await setter.press("ArrowRight Space Escape");
  await setter.seesRules("grid 2 by 3:  # mine", "  ? ? -", "  ? ? ?", "r1c1 < board[4]");
  await visitor.seesInFigure("? ? ? ? 2");
  await expect(visitor.button("Holes")).toBeFocused();
});

test("a cell that a clue names is not made a hole", async ({ visitor, page }) => {
  const setter = new Setter(visitor, "");
  await visitor.open("grid 2\ncage([r1c1, r1c2], 3)");
  await setter.drag("r1c2 r2c2");
  await visitor.button("Make them holes").click();
  await expect(page.locator("main")).toContainText("the rule or clue on line 2 needs r1c2");
  await setter.seesRules("grid 2", "cage([r1c1, r1c2], 3)");
});

test.describe("on a phone", () => {
  test.skip(({ browserName }) => browserName === "firefox", "Playwright has no touch for it");
  test.use({ hasTouch: true, viewport: { width: 360, height: 560 } });

  test("a finger adds cells, and joins them in a circle", async ({ visitor, page }) => {
    const setter = new Setter(visitor, "figure:\n");
    await visitor.open("figure:\n  ?   ?\n", { "board[2]": "3" });
    await visitor.button("Add or remove cells").tap();
    await place(page, 1, 5).tap();
    await setter.seesRules("    a", "  ?   ?");
    await audit(page);
    await visitor.button("Done").tap();
    await visitor.seesInFigure("? ? 3");
    for (const field of await page.locator(".fields input").all()) await field.tap();
    await audit(page);
    await visitor.button("Circle").tap();
    await setter.seesRules("    a", "  ?   ?", "circles (a board[2] board[3])");
  });
});
