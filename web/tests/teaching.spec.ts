import { audit, expect, MAGIC, test } from "./visitor";

const LO_SHU = "6 7 2 1 5 9 8 3 4";

test("hints light up cells, and lead to the solution", async ({ visitor }) => {
  await visitor.arrive();
  await visitor.pickToMake("nine-palaces");
  await visitor.tab("Explain");
  await visitor.seesInFigure("? 7 2 ? 5 ? ? 3 ?");
  const givens = visitor.figure.locator(".cell.given");
  for (let filled = 4; filled < 9; filled = await givens.count()) {
    await visitor.button("Give me a hint").click();
    await expect(visitor.figure.locator(".lit, .sought").first()).toBeVisible();
    await visitor.button("Fill it in").click();
    await expect(givens).not.toHaveCount(filled);
  }
  await visitor.seesInFigure(LO_SHU);
});

test("the whole explanation is walked through, in either language", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.pickToMake("nine-palaces");
  await visitor.tab("Explain");
  await visitor.button("Explain it all").click();
  const steps = page.locator(".steps button");
  await visitor.button("Next step").click();
  await expect(steps.nth(1)).toHaveAttribute("aria-current", "step");
  await steps.last().click();
  await visitor.seesInFigure(LO_SHU);
  await page.reload();
  await expect(steps.last()).toHaveAttribute("aria-current", "step");
  await visitor.button("中文").click();
  await expect(steps.first()).toContainText(/\p{Script=Han}/u);
});

test("a wrong number is shown as a clash", async ({ visitor }) => {
  await visitor.open(MAGIC(3), { "board[1, 1]": "5" });
  await visitor.tab("Explain");
  await visitor.button("Give me a hint").click();
  await expect(visitor.figure).toHaveAttribute("data-tone", "cut");
  await expect(visitor.figure.locator('[data-cell="0"]')).toHaveClass(/lit/);
  await expect(visitor.button("Fill it in")).toHaveCount(0);
  await visitor.seesMarked("lit", [0]);
  await expect(visitor.panel).not.toContainText("`");
});

test("the givens that would settle a puzzle are lit, and added with one press", async ({ visitor, page }) => {
  await visitor.open(MAGIC(3));
  await visitor.button("Why?").click();
  await expect(visitor.figure.locator(".sought .value")).toHaveText([/\d/, /\d/]);
  await audit(page);
  await visitor.button("Add these 2 givens").press("Enter");
  await visitor.sees("1", "Unique");
  await expect(visitor.button("Give me a hint")).toBeFocused();
  await visitor.button("Undo").click();
  await visitor.sees("8", "Several");
});

test("asking again gives the next hint", async ({ visitor }) => {
  await visitor.arrive();
  await visitor.pickToMake("small-sudoku");
  await visitor.tab("Explain");
  await visitor.button("Give me a hint").click();
  await expect(visitor.figure.locator(".solved")).toHaveCount(1);
  await visitor.button("Next hint").click();
  await expect(visitor.figure.locator(".solved")).toHaveCount(2);
});

test("the search is played to its end, and pruning is seen to save work", async ({ visitor, page }) => {
  await visitor.open(MAGIC(3), { "board[2, 2]": "5", "board[1, 2]": "7" });
  await visitor.tab("Search");
  await expect(page.locator(".cost")).toHaveCount(4);
  const tries = (await page.locator(".cost").allInnerTexts()).map((text) =>
    parseInt(text.replaceAll(",", "")),
  );
  expect(tries[0]).toBeGreaterThan(10 * (tries[1] ?? Infinity));

  await visitor.button("Next step").click();
  await expect(page.locator(".move")).toHaveText("Row 1, column 1: try 1.");
  await visitor.seesInFigure("1 7 ? ? 5 ? ? ? ?");
  await visitor.tab("Rules");
  await visitor.tab("Search");
  await visitor.seesInFigure("1 7 ? ? 5 ? ? ? ?");
  await page.getByLabel("Speed").press("End");
  await visitor.panel.getByRole("button", { name: "Play" }).click();
  await expect(page.locator(".move")).toHaveText("The search is over.");
  await expect(page.locator(".tally dd").last()).toHaveText("2");
  const placed = await page.locator(".tally dd").first().innerText();
  await expect(page.locator(".way:has(:checked) .cost")).toContainText(`${placed} numbers placed`);

  await page.getByRole("radio", { name: "The full engine" }).check();
  await expect(page.locator(".way:has(:checked) .cost")).toContainText("apart from forced numbers");
  await expect(visitor.panel).toContainText("counts only its guesses");

  await page.getByRole("radio").first().check();
  await expect(page.locator(".tally dd")).toHaveText(["0", "0", "0"]);
});

test("the figure is saved as it is shown, as a well-formed SVG file", async ({ visitor, page }) => {
  await visitor.open(MAGIC(3), { "board[1, 2]": "7", "board[1, 3]": "2" });
  await visitor.button("Solution").click();
  await visitor.seesInFigure(LO_SHU);
  const [, svg] = await visitor.saves("Save SVG");
  const numbers = await page.evaluate((file) => {
    const parsed = new DOMParser().parseFromString(file, "image/svg+xml");
    return Array.from(parsed.querySelectorAll(".value, parsererror"), (text) => text.textContent).join(" ");
  }, svg);
  expect(numbers).toBe(LO_SHU);
});
