// Puzzles on their way to others: sets of several levels, a sheet of one's own, and links for players.

import type { Page } from "@playwright/test";
import { SMALL_SUDOKU } from "./setter";
import { audit, expect, MAGIC, SUDOKU, SUDOKU_RULES, test } from "./visitor";

const captions = (page: Page) => page.locator(".paper .puzzles figcaption");
const card = (page: Page, name: string) => page.locator(".collection").getByRole("button", { name });

async function askFor(page: Page, amount: string) {
  await page.getByLabel("Puzzles").press("ControlOrMeta+a");
  await page.keyboard.type(amount);
}

async function shelve(page: Page, ...pieces: object[]) {
  await page.evaluate((records) => {
    for (const [at, record] of records.entries()) {
      localStorage.setItem(`loshu.v1.puzzle.${at}`, JSON.stringify(record));
    }
  }, pieces);
}

const piece = (text: string, more = {}) => ({ source: { text, givens: {} }, ...more });
const PRODUCTS = "board[1] * board[2] = board[3] + 5";

test("a set has its levels in order, with ratings, so many to a page", async ({ visitor, page }) => {
  await visitor.open(MAGIC(4));
  await visitor.tab("Worksheet");
  await page.getByLabel("Difficulty").selectOption("Easy to medium");
  await askFor(page, "3");
  await visitor.button("Make a worksheet").click();
  await expect(captions(page)).toHaveText([
    /1 easy, rating \d/,
    /2 easy, rating \d/,
    /3 medium, rating 1\d\d/,
  ]);
  await expect(page.locator(".paper .pupil")).toHaveCount(0);

  await page.getByLabel("On each page").selectOption("Up to 2");
  await page.getByLabel("Name and date").press("Space");
  await expect(page.locator(".paper .pupil")).toHaveCount(1);
  await audit(page);
  await page.reload();
  await expect(page.locator(".paper .puzzles .page")).toHaveCount(2);
  await expect(page.locator(".paper .pupil")).toHaveCount(1);
  await expect(page.getByLabel("Difficulty")).toHaveValue("easy,medium");
});

test("invented cages have the sizes that were chosen", async ({ visitor, page }) => {
  await visitor.open(`${SMALL_SUDOKU}cage([r1c1, r1c2], 3)`, { "board[4, 4]": "1" });
  await visitor.tab("Worksheet");
  await page.getByLabel("Smallest clue").selectOption("4 cells");
  await askFor(page, "2");
  await visitor.button("Make a worksheet").click();
  await expect(captions(page)).toHaveCount(2);
  const texts = await page.evaluate(() => {
    const work = JSON.parse(sessionStorage.getItem("loshu.v1.work") ?? "") as {
      exercises: { source: { text: string } }[];
    };
    return work.exercises.map(({ source }) => source.text);
  });
  // A cage is a call, or a letter of a map.
  const sizes = texts.flatMap((text) => {
    const calls = Array.from(text.matchAll(/cage\(\[(.*)\]/g), ([, cells = ""]) => cells.split(",").length);
    const letters = Array.from(text.split("clues cage:")[1]?.match(/[a-z]/g) ?? []);
    return [...calls, ...letters.map((letter) => letters.filter((other) => other === letter).length)];
  });
  expect(new Set(sizes)).toEqual(new Set([4]));
});

test("a Suguru gets new regions once their sizes are chosen", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.pickToMake("suguru");
  await visitor.tab("Worksheet");
  await page.getByLabel("Smallest clue").selectOption("1 cell");
  await page.getByLabel("Largest clue").selectOption("5 cells");
  await askFor(page, "2");
  await visitor.button("Make a worksheet").click();
  await expect(captions(page)).toHaveCount(2);
  const borders = await page
    .locator(".paper .puzzles svg")
    .evaluateAll((all) =>
      all.map((svg) => Array.from(svg.querySelectorAll("path"), (it) => it.getAttribute("d")).join()),
    );
  expect(new Set(borders).size).toBe(2);
  await expect(page.locator(".paper .rules")).toContainText("A region of n cells");
});

test("a sheet of one's own puzzles names those that are unfit, and follows their mending", async ({
  visitor,
  page,
}) => {
  const words = { sheetRules: "Multiply the first two.", sheetRulesFor: [PRODUCTS] };
  await visitor.open(`title Square\n${MAGIC(3)}`, { "board[1, 1]": "4" });
  await shelve(
    page,
    piece(`title Products\nrow 3\ngivens 2 ? ?\n${PRODUCTS}`, words),
    piece("title Money\nSEND + MORE = MONEY"),
    piece("title Hopeless\nrow 2\nsum(board) = 9"),
  );
  await visitor.tab("Worksheet");
  await visitor.button("My own").click();
  for (const name of ["Hopeless", "Money", "Square"]) await card(page, name).click();
  await card(page, "Products").press("Enter");
  await expect(captions(page)).toHaveText(["1 Money", "2 Products"]);
  await expect(visitor.panel).toContainText("“Hopeless” is left off the sheet: it has no solution.");
  await expect(visitor.panel).toContainText("“Square” is left off the sheet: it has more than one solution.");
  await expect(page.locator(".paper .rules").last()).toContainText(words.sheetRules);
  await expect(page.locator(".paper .rules").first()).not.toContainText(words.sheetRules);
  await audit(page);

  await visitor.type(visitor.at(1, 2), "9");
  await page.getByLabel("Heading").fill("Friday");
  await page.reload();
  await expect(captions(page)).toHaveText(["1 Money", "2 Square", "3 Products"]);
  await expect(page.locator(".paper h1")).toHaveText("Friday");
  await visitor.pickToMake("queens");
  await visitor.tab("Worksheet");
  await expect(captions(page)).toHaveCount(3);
});

test("a sudoku has a link to SudokuPad, which holds the same puzzle", async ({ visitor, page }) => {
  await visitor.open(`${SUDOKU_RULES}\ngivens ${Array.from(SUDOKU.replaceAll(".", "?")).join(" ")}`);
  await visitor.button("Share").press("Enter");
  const link = page.getByRole("link", { name: "Open in SudokuPad" });
  await expect(link).toHaveAttribute("rel", /noopener/);
  await expect(page.getByRole("dialog").locator(".note")).toHaveCount(0);
  await audit(page);
  const address = (await link.getAttribute("href")) ?? "";
  expect(address).toMatch(/^https:\/\/sudokupad\.app\//);

  await visitor.open(MAGIC(4));
  await visitor.paste(page.locator("body"), address);
  await visitor.sees("1", "Unique");
  await expect(visitor.figure.locator(".cell")).toHaveCount(81);
});

test("sharing for play warns of no solution or several, and says why SudokuPad will not do", async ({
  visitor,
  page,
}) => {
  const dialog = page.getByRole("dialog");
  for (const [text, warning] of [
    [`${MAGIC(4)}\nup to symmetry`, "more than one solution"],
    ["A + B = 30", "no solution"],
  ] as const) {
    await visitor.open(text);
    await visitor.button("Share").click();
    await page.getByLabel("Open it to play").check();
    await expect(dialog).toContainText(warning);
    await expect(dialog.getByRole("link")).toHaveCount(0);
    if (text.startsWith("grid"))
      await expect(dialog).toContainText("cannot go to SudokuPad: a SudokuPad link needs numbers");
    else await expect(dialog).not.toContainText("SudokuPad");
    await page.keyboard.press("Escape");
  }
});

test.describe("on a phone", () => {
  test.skip(({ browserName }) => browserName === "firefox", "Playwright has no touch for it");
  test.use({ hasTouch: true, viewport: { width: 360, height: 560 } });

  test("a finger makes a sheet of the open puzzle, and finds its link", async ({ visitor, page }) => {
    await visitor.open(`title Square\n${MAGIC(3)}`, { "board[1, 1]": "4", "board[1, 2]": "9" });
    await page.getByRole("tab", { name: "Worksheet" }).tap();
    await visitor.button("My own").tap();
    await card(page, "Square").tap();
    await page.getByLabel("Name and date").tap();
    await expect(page.locator(".paper .pupil")).toHaveCount(1);
    await audit(page);
    await visitor.button("Share").tap();
    await expect(page.getByRole("link", { name: "Open in SudokuPad" })).toBeVisible();
    await audit(page);
  });
});
