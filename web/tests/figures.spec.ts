// Figures of one's own, signs and long division, through the whole page.

import type { Locator } from "@playwright/test";
import { expect, GAME_OF_24, numbersIn, test } from "./visitor";

const WHEEL =
  "figure:\n    a   b\n  f---4---c\n    e   1\nlines (a 4 1), (b 4 e), (c 4 f)\nsame(sums(lines))";

/** All that a picture says, without spaces. */
async function writingIn(figure: Locator) {
  return (await figure.locator("svg text").allTextContents()).join("");
}

test("a figure of one's own is drawn, typed into, explained, set anew and printed", async ({
  visitor,
  page,
}) => {
  await visitor.open(WHEEL);
  await visitor.sees("8", "Several");
  await visitor.type(visitor.cell("b"), "2");
  await visitor.type(visitor.cell("c"), "3");
  await visitor.sees("1", "Unique");

  await visitor.tab("Worksheet");
  await page.getByLabel("Leave out this puzzle's givens").check();
  await visitor.button("Make a worksheet").click();
  await expect(page.frameLocator("iframe").locator("svg.loshu")).toHaveCount(12);
  await expect(page.frameLocator("iframe").locator("code")).toHaveCount(0);

  await visitor.button("Play").click();
  await visitor.finishByHints();
  await visitor.seesInFigure("7 2 5 4 3 6 1");
  await visitor.button("Another like this").click();
  await expect.poll(() => numbersIn(visitor.figure)).toMatch(/^(?=.*\d)(?=.*\?)/);
  await visitor.button("Make").click();
  await visitor.sees("1", "Unique");
});

test("signs are typed as signs, and brackets are chosen round them", async ({ visitor }) => {
  await visitor.play(GAME_OF_24("3, 3, 8, 8"));
  await visitor.type(visitor.cell("Box 1"), "8/3 - 8");
  await visitor.button("÷").click();
  await visitor.type(visitor.cell("Box 4"), "3");
  await visitor.seesInFigure("8 ÷ 3 − 8 ÷ 3");
  await expect(visitor.cell("Sign 2")).toHaveValue("−");
  await expect(visitor.remark).toContainText("Try brackets");
  await visitor.button("Check").click();
  await expect(visitor.remark).toContainText("Now choose the brackets");
  await visitor.button("(8 ÷ 3 − 8) ÷ 3").click();
  await expect(visitor.remark).toContainText("break a rule");
  await visitor.button("8 ÷ (3 − 8 ÷ 3)").press("Enter");
  await expect(visitor.remark).toContainText("Solved!");
  await expect.poll(() => writingIn(visitor.figure)).toBe("8÷(3−8÷3)=24");
  await expect(visitor.figure.locator(".given")).toHaveCount(0);

  // A hint writes what it showed.
  await visitor.button("Start again").click();
  await visitor.hearHint();
  await expect.poll(() => writingIn(visitor.figure)).toBe("8÷(3−8÷3)=24");
  await expect(visitor.cell("Box 1")).toHaveValue("");
  await visitor.button("Fill it in").click();
  await expect(visitor.remark).toContainText("Solved!");
  await expect.poll(() => writingIn(visitor.figure)).toBe("8÷(3−8÷3)=24");
});

test("an explanation's last step has its brackets too", async ({ visitor, page }) => {
  await visitor.open("signs +, ×; any brackets; 2 ○ 3 ○ 4 = 20");
  await visitor.tab("Explain");
  await visitor.button("Explain it all").click();
  await page.locator(".steps button").last().click();
  await expect.poll(() => writingIn(visitor.figure)).toBe("(2+3)×4=20");
});

test("a constant list is a control, and a sign is a given like any other", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.pickToMake("twenty-four");
  await page.getByLabel("cards").fill("1 1 1 1");
  await page.keyboard.press("Enter");
  await visitor.sees("0", "No solution");

  await visitor.open("signs +, -, ×, ÷; 5 ○ 5 ○ 5 = 30");
  await visitor.cell("Sign 1").click();
  await expect(page.locator(".chip")).toHaveText(["+", "×"]);
  await page.keyboard.type("*");
  await visitor.sees("1", "Unique");
  await visitor.seesInFigure("× ?");
});

test("a long division is played", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.pick("solitary-seven");
  await expect(page.locator(".instructions")).toContainText("division");
  // 12128316 ÷ 124 = 97809.
  await visitor.type(page.locator(".fields input").first(), "8");
  await visitor.button("Check").click();
  await expect(visitor.remark).toContainText("wrong");
  await page.keyboard.type("9");
  await visitor.button("Check").click();
  await expect(visitor.remark).toContainText("All right so far");
});
