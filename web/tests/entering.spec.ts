import { expect, MAGIC, spaced, SUDOKU, test } from "./visitor";

test("a cell takes whole numbers as people type them", async ({ visitor, page }) => {
  await visitor.open("numbers -2..12\nrow 2");
  await visitor.type(visitor.cell("Cell 1"), "-2 ");
  await page.keyboard.insertText("１２");
  await visitor.seesInFigure("−2 12");
  await page.keyboard.type("x");
  await expect(visitor.cell("Cell 2")).toHaveValue("12");
  await page.keyboard.press("Backspace");
  await visitor.sees("14", "Several");
});

test("where numbers have one digit, each key is a cell, and a repeat is marked", async ({
  visitor,
  page,
}) => {
  await visitor.open("row 6");
  await visitor.type(visitor.cell("Cell 1"), "53.04");
  await visitor.seesInFigure("5 3 ? ? 4 ?");
  await visitor.type(visitor.cell("Cell 5"), "3");
  await visitor.seesInFigure("5 3 ? ? 3 ?");
  await visitor.seesMarked("wrong", [1, 4]);
  await visitor.type(visitor.cell("Cell 5"), "9");
  await visitor.seesMarked("wrong", [4]);
  await expect(page.locator(".cell-help")).toContainText("9 is not one of the numbers");
});

test("a space between digits skips no cell, and a second one does", async ({ visitor }) => {
  await visitor.open(MAGIC(3));
  await visitor.type(visitor.at(1, 1), "0 7 2\n0 5  . 3");
  await visitor.seesInFigure("? 7 2 ? 5 ? ? 3 ?");
});

test("Backspace goes back from an empty cell, but not from one that the rules fix", async ({
  visitor,
  page,
}) => {
  await visitor.open("row 4:\n  ? 2 ? ?");
  await visitor.type(visitor.cell("Cell 3"), "3");
  await visitor.type(visitor.cell("Cell 1"), "4");
  await expect(visitor.cell("Cell 2")).toBeFocused();
  await page.keyboard.press("Backspace");
  await expect(visitor.cell("Cell 2")).toBeFocused();
  await visitor.cell("Cell 4").press("Backspace");
  await visitor.seesInFigure("4 2 ? ?");
});

test("a pasted board replaces the givens, and one that does not fit is refused", async ({
  visitor,
  page,
}) => {
  await visitor.open(MAGIC(3), { "board[1, 1]": "1" });
  await visitor.paste(visitor.at(1, 1), "0\t7\t2\r\n0\t5\t0\r\n0\t3\t0\r\n");
  await visitor.sees("1", "Unique");
  await visitor.paste(visitor.at(1, 1), SUDOKU.slice(1).replaceAll(".", "0"));
  await expect(page.getByRole("alert")).toContainText("not read as a sudoku");
  await visitor.seesInFigure("? 7 2 ? 5 ? ? 3 ?");

  await visitor.pickToMake("nine-palaces");
  await visitor.paste(visitor.at(1, 1), "4 9 . . . . . . .");
  await visitor.seesInFigure("4 9 ? ? ? ? ? ? ?");
  await visitor.sees("1", "Unique");
});

test("a sudoku is recognised in the editor, on the page and in a file", async ({ visitor, page }) => {
  const ways = [
    async () => {
      await visitor.editor.press("ControlOrMeta+a");
      await visitor.paste(visitor.editor, SUDOKU);
    },
    () => visitor.paste(page.locator("body"), SUDOKU.replace(/.{9}/g, "$&\n")),
    async () => {
      await visitor.button("Gallery").click();
      await page
        .locator("[type=file]")
        .setInputFiles({ name: "s.txt", mimeType: "text/plain", buffer: Buffer.from(SUDOKU) });
    },
  ];
  for (const bring of ways) {
    await visitor.open(MAGIC(3));
    await visitor.sees("8", "Several");
    await bring();
    await visitor.seesInFigure(spaced(SUDOKU));
    await visitor.sees("1", "Unique");
  }
});

test("a puzzle's size is a control", async ({ visitor }) => {
  await visitor.arrive();
  await visitor.button("Size n: one less").click();
  await visitor.sees("8", "Several");
  await expect(visitor.editor).toContainText("let n = 3");
  await visitor.button("Undo").click();
  await visitor.sees("7,040", "Several");

  for (const control of [visitor.button("Size n: one less"), visitor.button("Size n: one more")]) {
    await control.press("Enter");
    await expect(visitor.verdict).toHaveText("Several");
    await expect(control).toBeFocused();
  }
  const field = visitor.page.getByRole("spinbutton", { name: "Size n" });
  await field.press("ArrowDown");
  await visitor.sees("8", "Several");
  await expect(field).toBeFocused();
});
