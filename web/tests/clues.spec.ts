// Clues, and the puzzles of other programs.

import type { Locator } from "@playwright/test";
import { expect, KEEN, numbersIn, spaced, SUDOKU, SUDOKU_RULES, test } from "./visitor";

/** From Simon Tatham's generators, each with its solution's first row. */
const GAMES = [
  ["6dh:a4_3a_3ab_3a_a3b_3a__a_a_aa_3a_3,s2s2d2s4d3a5m30s1m12a11m20m90a6m12s2a5", "Keen", "4 6 3 5 2 1"],
  ["towers 5de:2/3/2/3/1/2/2/2/1/4/2/2/1/2/4/1/2/4/3/2", "Towers", "4 2 1 3 5"],
  [
    "7dk:0RD,0,0,0,0,0R,0,0R,0,0R,0U,0,0,0,0,0D,0,0D,0R,5,0L,0,0,0,0D,0,0,0,2,0,0,0,0U,0,0,4R,0,0,0,0,0L,0,0U,0,0,0,0,0U,2U,",
    "Unequal",
    "7 6 1 5 2 4 3",
  ],
  ["3x3xda:9d5d7a6c1_8_8e7h1_9k5_4h5e2_3_2c4a6d3d5", "Solo", "9 4 1 8 7 5 6 2 3"],
] as const;
const LATIN = (order: number) =>
  `numbers 1..${order} repeat; grid ${order}\nfor line in rows + columns: distinct(line)`;

/** The pairs of these texts that lie on each other. A box is taller than its digits, so only its middle counts. */
function overlaps(texts: Locator) {
  return texts.evaluateAll((all) => {
    const boxes = all
      .filter((text) => text.textContent)
      .map((text) => {
        const { left, right, top, bottom, height } = text.getBoundingClientRect();
        return { text: text.textContent, left, right, top: top + height / 5, bottom: bottom - height / 5 };
      });
    return boxes.flatMap((one, at) =>
      boxes
        .slice(at + 1)
        .filter((other) => one.left < other.right && other.left < one.right)
        .filter((other) => one.top < other.bottom && other.top < one.bottom)
        .map((other) => `${one.text} and ${other.text}`),
    );
  });
}

test("a game ID is pasted anywhere, and its game is told from its look", async ({ visitor, page }) => {
  await visitor.arrive();
  for (const [at, [id, title, row]] of GAMES.entries()) {
    await visitor.paste(at % 2 ? visitor.editor : page.locator("body"), id);
    await expect(visitor.title).toHaveText(title);
    await visitor.sees("1", "Unique");
    await visitor.button("Solution").click();
    await expect.poll(() => numbersIn(visitor.figure)).toMatch(new RegExp(`^${row} `));
  }
});

test("an f-puzzles link is pasted, and a rule that loshu lacks is refused by name", async ({
  visitor,
  page,
}) => {
  const grid = Array.from({ length: 4 }, () => Array<object>(4).fill({}));
  const puzzle = {
    size: 4,
    title: "Warm",
    grid,
    thermometer: [{ lines: [["R1C1", "R1C2", "R1C3", "R1C4"]] }],
  };
  const packed =
    "N4IgzglgXgpiBcAWANCALhNAbO8QHUBDAJwFsRUBzYiAEwQG0HgBfZV9t1gXWWa4Gde/TqJ58Okgd17oAFjDIB7UjDSLGoLBAB2MMIwYgASgEYAwqYomLAJmtnzAZgcXEIGS24sgA===";
  await visitor.arrive();
  await visitor.paste(page.locator("body"), `https://f-puzzles.com/?load=${packed}`);
  // One in 4! of the 288 sudokus.
  await visitor.sees("12", "Several");
  await visitor.paste(page.locator("body"), JSON.stringify({ ...puzzle, fogofwar: ["R1C1"] }));
  await expect(page.getByRole("alert")).toContainText("fogofwar");
  await expect(visitor.title).toHaveText("Warm");

  await visitor.paste(page.locator("body"), JSON.stringify({ ...puzzle, ruleset: "Corners are odd." }));
  await expect(page.getByRole("alert")).toContainText("were not read");
  await expect(visitor.editor).toContainText("Corners are odd.");
});

test("a puzzle of clues is played and explained, and another has new clues", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.paste(page.locator("body"), KEEN);
  await expect(visitor.title).toHaveText("Keen");
  const rules = await visitor.editor.innerText();
  await visitor.button("Play").click();
  await expect(page.locator(".instructions")).toContainText("cage");
  await expect(page.locator(".instructions code")).toHaveCount(0);
  await visitor.finishByHints();

  await visitor.button("Another like this").click();
  await visitor.seesInFigure(spaced(".".repeat(16)));
  await visitor.button("Make").click();
  await visitor.sees("1", "Unique");
  expect(await visitor.editor.innerText()).not.toBe(rules);
});

test("each newspaper puzzle of clues opens in play, with its rules in words and a hint", async ({
  visitor,
  page,
}) => {
  await visitor.arrive();
  for (const [example, phrase] of Object.entries({
    killer: "cage",
    calcudoku: "÷",
    futoshiki: "sign",
    skyscrapers: "towers",
    kakuro: "across or down",
    jigsaw: "thick border",
    "thermo-sudoku": "bulb",
    "line-sudoku": "purple",
    "marked-sudoku": "odd",
    hidato: "corner",
    signpost: "arrow",
  })) {
    await visitor.pick(example);
    await expect(page.locator(".instructions")).toContainText(phrase);
    await visitor.hearHint();
    await visitor.button("Fill it in").click();
    await visitor.button("Check").click();
    await expect(visitor.remark).toContainText("All right so far");
    await expect(page.locator("code")).toHaveCount(0);
  }
});

test("a kakuro has another like it, with the same cells and other sums", async ({ visitor }) => {
  await visitor.arrive();
  await visitor.pick("kakuro");
  const sums = visitor.figure.locator("svg text:not(.value)");
  await expect(sums.first()).toBeVisible();
  const before = await sums.allTextContents();
  const cells = await visitor.figure.locator(".cell").count();
  await visitor.button("Another like this").click();
  await expect(sums).not.toHaveText(before);
  await expect(visitor.figure.locator(".cell")).toHaveCount(cells);
  await visitor.button("Make").click();
  await visitor.sees("1", "Unique");
});

test("a worksheet invents clues for each puzzle", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.paste(page.locator("body"), KEEN);
  await expect(visitor.title).toHaveText("Keen");
  await visitor.tab("Worksheet");
  await visitor.button("Make a worksheet").click();
  const pictures = page.locator(".paper .puzzles svg");
  await expect(pictures).toHaveCount(6);
  expect(new Set(await pictures.allTextContents()).size).toBe(6);
  await expect(visitor.panel).not.toContainText("same answer");
});

test("a board that clashes with the open rules shows the clash, and may be opened as a sudoku", async ({
  visitor,
  page,
}) => {
  await visitor.open(`title Mine\n${SUDOKU_RULES}\nthermo([r1c1, r1c2])`);
  await visitor.paste(page.locator("body"), SUDOKU);
  await visitor.seesInFigure(spaced(SUDOKU));
  await visitor.sees("0", "No solution");
  await visitor.seesMarked("wrong", [0, 1]);
  await expect(visitor.editor).toContainText("thermo");

  await visitor.button("Open as a sudoku").click();
  await visitor.sees("1", "Unique");
  await expect(visitor.title).toHaveText("Sudoku");
  await expect(await visitor.shelf()).toContainText(["Sudoku", "Mine"]);
});

test("labels leave every possible value and pencil mark in sight", async ({ visitor, page }) => {
  const cell = visitor.figure.locator('[data-cell="40"]');
  const labels = visitor.figure.locator("text.plain");
  await visitor.open(`${SUDOKU_RULES}\ncage([r5c5, r5c6], 3); cage([r5c5, r6c5], 10)`);
  await expect(labels).toHaveText(["3", "10"]);
  await expect(cell.locator("text.faint")).toHaveText(["1", "2"]);
  expect(await overlaps(labels.or(cell.locator("text.faint")))).toEqual([]);

  await visitor.button("Play").click();
  await visitor.type(visitor.at(5, 5), "p123");
  await expect(page.locator(".marks")).toHaveText("123");
  expect(await overlaps(labels.or(page.locator(".marks span")))).toEqual([]);
});

test("a thermometer on cells that are apart runs through no other", async ({ visitor }) => {
  await visitor.play(`${LATIN(5)}\nthermo([r1c1, r1c5, r5c1])`);
  const crossed = await visitor.figure.locator("svg").evaluate((svg) => {
    const strokes = [...svg.querySelectorAll<SVGGeometryElement>(":is(path, polyline, line):not(.cell *)")];
    return [...svg.querySelectorAll<SVGGraphicsElement>(".cell .shape")].flatMap((shape, cell) => {
      const { x, y, width, height } = shape.getBBox();
      const middle = new DOMPoint(x + width / 2, y + height / 2);
      return strokes.some((stroke) => stroke.isPointInStroke(middle)) ? [cell] : [];
    });
  });
  expect(crossed).toEqual([0, 4, 20]);
});

test("a board replaces the givens that stand in a map of clues", async ({ visitor }) => {
  await visitor.open(`${LATIN(3)}\nclues skyscraper:\n    3 . .\n  . . 2 .\n  . . . .\n  . . . .`);
  await visitor.seesInFigure("? 2 ? ? ? ? ? ? ?");
  await visitor.paste(visitor.at(1, 1), ". 3 . . . . . . .");
  await visitor.seesInFigure("? 3 ? ? ? ? ? ? ?");
  await visitor.sees("1", "Unique");
});

test("the gallery takes a pasted game, whose pencil marks keep clear of its labels", async ({
  visitor,
  page,
}) => {
  await visitor.arrive();
  await visitor.button("Gallery").click();
  await visitor.paste(page.getByRole("dialog"), KEEN);
  await expect(visitor.title).toHaveText("Keen");
  await visitor.button("Play").click();
  await visitor.type(visitor.at(1, 1), "p1");
  const label = await visitor.figure.locator("text.plain").first().boundingBox();
  const mark = await page.locator(".marks span").first().boundingBox();
  expect(mark?.y).toBeGreaterThan(label ? label.y + 0.8 * label.height : Infinity);
});

test("a white dot is white in the dark too", async ({ visitor }) => {
  await visitor.open(`${LATIN(3)}\nwhite(r1c1, r1c2); black(r2c1, r2c2)`);
  await visitor.button("Dark colours").click();
  await expect(visitor.figure.locator(".dot").first()).toHaveCSS("fill", "rgb(255, 255, 255)");
  await expect(visitor.figure.locator(".dot").last()).toHaveCSS("fill", "rgb(31, 41, 51)");
});
