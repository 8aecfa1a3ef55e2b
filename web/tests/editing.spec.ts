// Typed numbers, while the rules are edited and saved.

import { expect, spaced, SUDOKU, SUDOKU_RULES, test, type Visitor } from "./visitor";

/** The figure then shows only givens, and not the numbers that they force. */
async function openBare(visitor: Visitor, text: string, givens = {}) {
  await visitor.open(text, givens);
  await visitor.button("Puzzle").click();
}

async function typeAtStart(visitor: Visitor, keys: string) {
  await visitor.editor.press("ControlOrMeta+Home");
  await visitor.page.keyboard.type(keys, { delay: 30 });
}

test("a saved file has the numbers that were typed, and the comments", async ({ visitor }) => {
  const puzzles = [
    [`${SUDOKU_RULES}  # mine`, "Row 1, column 1", SUDOKU, spaced(SUDOKU)],
    ["grid:  # mine\n  ? 2\n  ? ?", "Row 2, column 1", "4", "? 2 4 ?"],
    ["□ + □ = □  # mine", "Box 2", "3", "? 3 ?"],
    ["A + B = C  # mine", "B", "3", "? 3 ?"],
    ["signs +, ×; 2 ○ 2 ○ 2 = 6  # mine", "Sign 1", "*", "× ?"],
  ] as const;
  for (const [text, cell, keys, numbers] of puzzles) {
    await openBare(visitor, text);
    await visitor.type(visitor.cell(cell), keys);
    await visitor.seesInFigure(numbers);
    const [download, saved] = await visitor.saves("Save as a file");
    expect(saved).toContain("# mine");

    await visitor.open("row 1");
    await visitor.openFile(download.suggestedFilename(), saved);
    await expect(visitor.editor).toContainText("# mine");
    await visitor.button("Puzzle").click();
    await visitor.seesInFigure(numbers);
  }
});

test("rules with a mistake are saved too, with word of the numbers left out", async ({ visitor, page }) => {
  await visitor.open("row 3; board[1] <", { "board[2]": "3" });
  const [, saved] = await visitor.saves("Save as a file");
  expect(saved).toBe("row 3; board[1] <");
  await expect(page.getByRole("alert")).toContainText("without the numbers");
});

test("a file whose drawing outweighs its rules is a puzzle, not a board", async ({ visitor }) => {
  await visitor.open(SUDOKU_RULES);
  await visitor.openFile(
    "mine.loshu",
    `numbers 1..9 repeat\ngrid:\n${spaced(SUDOKU).replace(/(\S ?){9}/g, "  $&\n")}`,
  );
  await expect(visitor.editor).not.toContainText("distinct");
  await visitor.seesInFigure(spaced(SUDOKU));
});

test("typed numbers stay when a constant changes, even the size", async ({ visitor }) => {
  await openBare(visitor, "let n = 4  # cells\nlet total = 5\nrow n\nboard[1] + board[2] = total");
  await visitor.type(visitor.cell("Cell 1"), "2..1");
  await visitor.button("total: one more").click();
  await expect(visitor.editor).toContainText("let total = 6");
  await visitor.seesInFigure("2 ? ? 1");
  await visitor.button("Size n: one less").click();
  await visitor.seesInFigure("2 ? ?");
  await visitor.button("Size n: one more").dblclick();
  await visitor.seesInFigure("2 ? ? 1 ?");
  await expect(visitor.editor).toContainText("let n = 5  # cells");
});

test("a constant that the rules cannot take is refused, and says why", async ({ visitor, page }) => {
  await openBare(visitor, "let n = 5\nstar n");
  await visitor.button("Size n: one less").click();
  await expect(page.getByRole("alert")).toContainText("was not changed");
  await expect(page.getByRole("spinbutton", { name: "Size n" })).toHaveValue("5");
});

test("a built-in puzzle with other constants keeps them in another language", async ({ visitor }) => {
  await visitor.arrive();
  await visitor.button("Size n: one less").click();
  await visitor.sees("8", "Several");
  await visitor.button("中文").click();
  await expect(visitor.editor).toContainText("title 幻方");
  await visitor.sees("8", "多解");
});

test("a board that is pasted over drawn givens leaves the comments and the layout", async ({ visitor }) => {
  await openBare(visitor, "# Mine\ngrid:  # the board\n  1 ?\n  ? ?\nr1c1<r2c2   # as I wrote it");
  await visitor.paste(visitor.at(1, 1), "2 . . 3");
  await visitor.seesInFigure("2 ? ? 3");
  for (const kept of ["# Mine", "grid:  # the board", "r1c1<r2c2   # as I wrote it"]) {
    await expect(visitor.editor).toContainText(kept);
  }
});

test("a given stays with its box while others are typed before it", async ({ visitor, page }) => {
  await openBare(visitor, "# 🧩\r\n□ + □ = 9");
  await visitor.type(visitor.cell("Box 2"), "4");
  await visitor.seesInFigure("? 4");
  await visitor.editor.press("ControlOrMeta+End");
  await page.keyboard.press("Home");
  await page.keyboard.type("□ + □ = 9\n", { delay: 30 });
  await visitor.seesInFigure("? ? ? 4");

  // Through a reload, while the rules cannot be read.
  await typeAtStart(visitor, "口 × 口 =");
  await expect(page.locator(".fault")).toBeVisible();
  await page.reload();
  await visitor.editor.press("ControlOrMeta+Home");
  for (const key of Array<string>(7).fill("ArrowRight")) await page.keyboard.press(key);
  await page.keyboard.type(" 6\n");
  await visitor.seesInFigure("? ? ? ? ? 4");
  await expect(visitor.cell("Box 6")).toHaveValue("4");
});

test("a typed sign stays that sign when the list of signs changes", async ({ visitor, page }) => {
  await openBare(visitor, "signs +, ×\n2 ○ 2 ○ 2 = 6");
  await visitor.type(visitor.cell("Sign 1"), "*");
  await visitor.seesInFigure("× ?");
  await visitor.editor.press("ControlOrMeta+Home");
  for (const key of Array<string>(6).fill("ArrowRight")) await page.keyboard.press(key);
  await page.keyboard.type("-, ");
  await expect(visitor.editor).toContainText("signs -, +, ×");
  await visitor.sees("1", "Unique");
  await visitor.seesInFigure("× ?");
});

test("a given moves with an equation that is cut and pasted, and goes with one that is deleted", async ({
  visitor,
  page,
}) => {
  await openBare(visitor, "□ + □ = 9\n□ × □ = 12\n□ - □ = 1\n", { "□1": "2", "□4": "3" });
  await visitor.seesInFigure("2 ? ? 3 ? ?");
  async function cutFirstLine() {
    await visitor.editor.press("ControlOrMeta+Home");
    await page.keyboard.press("Shift+ArrowDown");
    await page.keyboard.press("ControlOrMeta+x");
  }
  await cutFirstLine();
  await visitor.seesInFigure("? 3 ? ?");
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.press("ControlOrMeta+v");
  await visitor.seesInFigure("? 3 ? ? 2 ?");
  await cutFirstLine();
  await visitor.seesInFigure("? ? 2 ?");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(visitor.editor).toContainText("12");
  await expect(visitor.figure.locator(".given .value")).toContainText(["3"]);
});

test("all the rules are cut and pasted, and the numbers come back", async ({ visitor, page }) => {
  const puzzles = [
    ["□ + □ = 9", { "□2": "4" }, "? 4"],
    ["row 3\nboard[1] < board[2]", { "board[3]": "2" }, "? ? 2"],
  ] as const;
  for (const [text, givens, numbers] of puzzles) {
    await openBare(visitor, text, givens);
    await visitor.seesInFigure(numbers);
    await visitor.editor.press("ControlOrMeta+a");
    await page.keyboard.press("ControlOrMeta+x");
    await page.keyboard.type("title Again\n");
    await page.keyboard.press("ControlOrMeta+v");
    await expect(visitor.title).toHaveText("Again");
    await visitor.seesInFigure(numbers);
  }
});
