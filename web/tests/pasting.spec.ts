import { audit, expect, fragment, KEEN, MAGIC, SUDOKU, test, type Visitor } from "./visitor";

const inRows = (board: string) => board.replace(/.{9}/g, "$&\n");

/** The givens alone, where the picture would also show the numbers that follow from them. */
async function holds({ page }: Visitor, board: string) {
  const fields = page.locator(".fields input");
  const givens = () =>
    fields.evaluateAll((all: HTMLInputElement[]) => all.map((it) => it.value || ".").join(""));
  await expect.poll(givens).toBe(board);
}

/** The page, a cell, and the editor with all its text chosen. */
function places(visitor: Visitor) {
  const inEditor = async (text: string) => {
    await visitor.editor.press("ControlOrMeta+a");
    await visitor.paste(visitor.editor, text);
  };
  return [
    (text: string) => visitor.paste(visitor.page.locator("body"), text),
    (text: string) => visitor.paste(visitor.page.locator(".fields input").first(), text),
    inEditor,
  ];
}

test("a sum, a labelled game ID and a share link open wherever they are pasted", async ({
  visitor,
  site,
}) => {
  const link = `Try this: ${site}${fragment({ text: "title Shared\nrow 3", givens: { "board[1]": "2" } })}.`;
  await visitor.arrive();
  for (const paste of places(visitor)) {
    await paste("SEND + MORE = MONEY");
    await visitor.sees("1", "Unique");
    await paste(link);
    await visitor.seesInFigure("2 ? ?");
    await paste(`Game ID: ${KEEN}`);
    await expect(visitor.title).toHaveText("Keen");
    await paste("https://sudokupad.app/abc123");
    await expect(visitor.page.getByRole("alert")).toContainText("short link");
    await paste("□□ × 9 = 1□□");
    await visitor.sees("11", "Several");
  }
});

test("blanks may be written with a dash or an x", async ({ visitor }) => {
  const open = SUDOKU.slice(0, 72).padEnd(81, ".");
  const bordered = inRows(SUDOKU.replaceAll(".", "-")).replace(/(.{9}\n){3}/g, "$&---------\n");
  const boards = [
    [bordered, SUDOKU],
    [inRows(open.replaceAll(".", "-")), open],
    [inRows(SUDOKU.replaceAll(".", "x")).replace(/\S/g, "$& "), SUDOKU],
  ];
  await visitor.arrive();
  for (const [at, paste] of places(visitor).entries()) {
    const [pasted = "", meant = ""] = boards[at] ?? [];
    await paste(pasted);
    await holds(visitor, meant);
  }
});

test("a board of another size changes the size, or is offered rules that fit", async ({ visitor, page }) => {
  const body = page.locator("body");
  await visitor.arrive();
  await visitor.paste(body, "0 7 2\n0 5 0\n0 3 0");
  await visitor.sees("1", "Unique");
  await expect(page.getByRole("alert")).toContainText("n is now 3");
  await visitor.button("Undo").click();
  await visitor.sees("7,040", "Several");

  for (const sudoku of ["1....2.2..1.".padEnd(36, "."), "1..2.21..12.2..1"]) {
    await visitor.paste(body, sudoku);
    await holds(visitor, sudoku);
    await expect(visitor.title).toHaveText("Sudoku");
  }

  await visitor.open(MAGIC(4));
  await visitor.paste(body, "4 9 .\n. . .\n. . .");
  await audit(page);
  await visitor.button("Open it in “Magic squares”").click();
  await holds(visitor, "49.......");
});

test("a sudoku that is one cell short is told so, and the rules stay", async ({ visitor, page }) => {
  const alert = page.getByRole("alert");
  await visitor.arrive();
  for (const paste of places(visitor)) {
    await paste(SUDOKU.slice(1));
    await expect(alert).toContainText("not read as a sudoku: this has 80 characters, but the puzzle has 81");
    await paste(inRows(SUDOKU).replace("8...6...3", "8...6..3"));
    await expect(alert).toContainText("in line 4, this row has 8 cells");
  }
  await visitor.sees("7,040", "Several");

  await visitor.button("Open it in the editor").click();
  await expect(page.locator(".fault")).toContainText("draw it under grid:");
  await expect(page.locator(".fault")).not.toContainText("--givens");
});

test("text that is nothing known is refused, and numbers join rules that are half written", async ({
  visitor,
  page,
}) => {
  await visitor.arrive();
  await visitor.paste(page.locator("body"), "Dear all, here it is.");
  await expect(page.getByRole("alert")).toContainText("not a puzzle");

  await visitor.write("row 4; let a = [");
  await visitor.paste(visitor.editor, "1, 0, 0, 2, 0, 2, 1, 0, 0, 1, 2, 0, 2, 0, 0, 1");
  await expect(visitor.editor).toContainText("let a = [1, 0");
});
