import { expect, MAGIC, numbersIn, spaced, SUDOKU, test, Visitor } from "./visitor";

const PALACES = "? 7 2 ? 5 ? ? 3 ?";

test("a gallery puzzle is played to its finish, with its answer hidden", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.pick("nine-palaces");
  await visitor.seesInFigure(PALACES);
  await expect(page.locator(".instructions")).toContainText("add up to the same total");
  await expect(visitor.answer).toHaveCount(0);

  // A wrong number that clashes with nothing is marked only on request.
  await visitor.type(visitor.at(2, 1), "9");
  await visitor.type(visitor.at(1, 1), "6");
  await visitor.seesInFigure("6 7 2 9 5 ? ? 3 ?");
  await expect(visitor.figure.locator(".given")).toHaveCount(4);
  await expect(visitor.figure.locator(".solved")).toHaveCount(2);
  await visitor.seesMarked("wrong", []);
  await visitor.button("Check").click();
  await visitor.seesMarked("wrong", [3]);
  await visitor.button("Rub out").click();
  await expect(visitor.at(2, 1)).toBeFocused();
  await visitor.button("Check").click();
  await expect(visitor.remark).toHaveText("All right so far. 4 cells to go.");

  await page.reload();
  for (const [row, column, key] of [
    [2, 1, "1"],
    [2, 3, "9"],
    [3, 1, "8"],
    [3, 3, "8"],
  ] as const) {
    await visitor.type(visitor.at(row, column), key);
  }
  await expect(visitor.remark).toHaveText("8 is repeated where it may not be.");
  await page.keyboard.type("4");
  await expect(visitor.remark).toHaveText("Solved! Every rule holds.");
});

test("pencil marks lie under an entry, and everything is undone and redone", async ({ visitor, page }) => {
  await visitor.play(MAGIC(3), { "board[2, 2]": "5" });
  const marks = page.locator(".marks");
  await visitor.type(visitor.at(1, 1), "p2484p");
  await expect(marks).toHaveText("28");
  await page.keyboard.type("2");
  await expect(marks).toHaveCount(0);
  await visitor.type(visitor.at(2, 2), "1");
  await visitor.seesInFigure("2 ? ? ? 5 ? ? ? ?");

  await page.keyboard.press("ControlOrMeta+z");
  await expect(marks).toHaveText("28");
  await visitor.button("Undo").click();
  await expect(marks).toHaveText("248");
  await visitor.button("Redo").click();
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await visitor.button("Start again").click();
  await visitor.seesInFigure("? ? ? ? 5 ? ? ? ?");
  await visitor.button("Undo").click();
  await visitor.seesInFigure("2 ? ? ? 5 ? ? ? ?");
});

test("a hint is for the position reached, and hints alone finish the puzzle", async ({ visitor }) => {
  await visitor.arrive();
  await visitor.pick("small-sudoku");
  await visitor.type(visitor.at(1, 2), "3");
  await visitor.button("Hint").click();
  await expect(visitor.remark).toContainText("The marked number is wrong");
  await visitor.type(visitor.at(1, 2), "2");
  expect(await visitor.finishByHints()).toHaveLength(9);
  await visitor.seesInFigure("1 2 3 4 3 4 1 2 2 1 4 3 4 3 2 1");
});

test("a hint gives its reasons one by one, once each, and fills only when told", async ({
  visitor,
  page,
}) => {
  await visitor.arrive();
  await visitor.pick("nine-palaces");
  await visitor.at(3, 3).press("h");
  await expect(visitor.remark).toContainText("common sum");
  await visitor.seesInFigure(PALACES);
  await page.keyboard.press("h");
  await expect(visitor.figure.locator(".hinted .value")).toHaveCSS("fill", "none");
  await page.keyboard.press("h");
  await expect(visitor.button("Fill it in")).toBeFocused();
  await expect(visitor.at(1, 1)).toHaveValue("");
  await page.keyboard.press("Enter");
  await expect(visitor.at(1, 1)).toHaveValue("6");
  await expect(visitor.at(1, 1)).toBeFocused();
  await expect(visitor.figure.locator(".hinted")).toHaveCount(0);

  const reasons = await visitor.finishByHints();
  expect(new Set(reasons).size).toBe(4);
  expect(reasons.filter((reason) => reason.includes("common sum"))).toEqual([]);
});

test("numbers above 9 are marked and corrected by key", async ({ visitor, page }) => {
  await page.clock.setFixedTime(0);
  await visitor.play("grid 5");
  await visitor.type(visitor.at(1, 1), "p85110,1,2,0p");
  await expect(page.locator(".marks span")).toHaveText(["2", "5", "8", "10"]);

  await visitor.type(visitor.at(1, 2), "2");
  await page.clock.setFixedTime(2000);
  await page.keyboard.type("4");
  await expect(visitor.at(1, 2)).toHaveValue("4");
  await page.keyboard.type("24");
  await expect(visitor.at(1, 2)).toHaveValue("24");
});

test("a nonogram is shaded by clicks, drags and keys, and needs no crosses", async ({ visitor, page }) => {
  await visitor.play(
    "numbers 0..1 repeat; grid 3\nclues nonogram:\n    1 3 1\n  3 . . .\n  1 . . .\n  1 . . .",
  );
  await visitor.at(1, 1).hover();
  await page.mouse.down();
  await visitor.at(1, 2).hover();
  await visitor.at(1, 3).hover();
  await page.mouse.up();
  await visitor.at(2, 1).click();
  await visitor.at(2, 1).click();
  await visitor.seesInFigure("■ ■ ■ × ? ? ? ? ?");
  await page.keyboard.type(" 1 x  ");
  await visitor.seesInFigure("■ ■ ■ × ■ × ? ? ?");
  await visitor.button("■").click();
  await expect(visitor.remark).toContainText("Solved!");
});

test("a sudoku's hint lights the digits that block, and its rows and columns are numbered", async ({
  visitor,
  page,
}) => {
  await visitor.arrive();
  await visitor.pick("easy-sudoku");
  await visitor.seesInFigure(spaced(SUDOKU));
  await expect(page.locator(".of-row")).toHaveText(Array.from("123456789"));
  await expect(page.locator(".of-column")).toHaveCount(9);
  await visitor.button("Hint").click();
  const digit = await visitor.figure.locator(".sought .value").textContent();
  await expect(visitor.figure.locator(".lit.given .value", { hasText: digit ?? "" }).first()).toBeVisible();
  await expect(visitor.figure.locator(".lit.sought")).toHaveCount(0);
});

test("another like this is a new puzzle with one solution, and the old one waits", async ({ visitor }) => {
  await visitor.arrive();
  await visitor.pick("easy-sudoku");
  await visitor.type(visitor.at(1, 3), "4");
  await visitor.button("Another like this").click();
  await expect(visitor.title).toHaveText("Sudoku");
  await expect.poll(() => numbersIn(visitor.figure)).toMatch(/\d/);
  expect(await numbersIn(visitor.figure)).not.toBe(spaced(SUDOKU));
  await visitor.button("Make").click();
  await visitor.sees("1", "Unique");
  await (await visitor.shelf()).filter({ hasText: "An easy sudoku" }).click();
  await expect(visitor.at(1, 3)).toHaveValue("4");

  await visitor.pick("send-more-money");
  await visitor.hearHint();
  await expect(visitor.button("Another like this")).toHaveCount(0);
});

test("a link from play opens in play, without the player's numbers", async ({
  visitor,
  page,
  browser,
  site,
}) => {
  await visitor.arrive();
  await visitor.pick("nine-palaces");
  await visitor.type(visitor.at(1, 1), "6");
  await visitor.button("Share").click();
  const field = page.getByLabel("Link", { exact: true });
  await expect(field).toHaveValue(/#v1/);
  const friend = new Visitor(await browser.newPage(), site);
  await friend.page.goto(await field.inputValue());
  await expect(friend.button("Check")).toBeVisible();
  await friend.seesInFigure(PALACES);
  await friend.page.close();
});

test("where the best is asked for, only the best is solved", async ({ visitor }) => {
  await visitor.arrive();
  await visitor.pick("largest-square");
  await visitor.button("Play").click();
  const fill = (digits: string) => visitor.type(visitor.cell("Cell 1"), Array.from(digits).join(" "));
  await fill("1026753849");
  await expect(visitor.remark).toHaveText("Every rule holds, but this is not the largest there is.");
  await fill("9814072356");
  await expect(visitor.remark).toContainText("Solved!");
});

test("checks and hints lead to the best", async ({ visitor }) => {
  await visitor.play("row 3\nminimize board[1] - 2 * board[2]");
  await visitor.type(visitor.cell("Cell 1"), "2");
  await visitor.button("Check").click();
  await expect(visitor.remark).toContainText("the best solution does not have the marked number");
  await visitor.type(visitor.cell("Cell 2"), "3 1");
  await expect(visitor.remark).toContainText("not the smallest");
  await visitor.button("Start again").click();
  await visitor.finishByHints();
  await visitor.seesInFigure("1 3 2");
});
