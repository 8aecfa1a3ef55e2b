import type { Page } from "@playwright/test";
import { expect, MAGIC, numbersIn, test, type Visitor } from "./visitor";

test.use({ colorScheme: "dark" });

const [WHITE, INK] = ["rgb(255, 255, 255)", "rgb(34, 38, 45)"];
const pagesIn = (pdf: Buffer) => pdf.toString("latin1").match(/\/Type \/Page\b/g)?.length;
const previewIn = (page: Page) => page.frameLocator("iframe").locator("body");

async function makeSheet(visitor: Visitor) {
  await visitor.tab("Worksheet");
  await visitor.button("Make a worksheet").click();
  await expect(visitor.page.locator("iframe")).toBeVisible();
}

test("a worksheet is made, retitled and saved, and outlasts a typed digit and a reload", async ({
  visitor,
  page,
}) => {
  await visitor.arrive();
  await visitor.tab("Worksheet");
  await page.getByLabel("Puzzles").fill("3");
  await page.getByLabel("Difficulty").selectOption("easy");
  await makeSheet(visitor);
  await expect(previewIn(page).locator("svg.loshu")).toHaveCount(6);

  await page.getByLabel("Heading").fill("Class 4B");
  const [download, html] = await visitor.saves("Save HTML");
  expect(download.suggestedFilename()).toBe("Class-4B.html");
  expect(html).toContain("<h1>Class 4B</h1>");
  await visitor.type(visitor.at(1, 1), "1");
  await expect(visitor.panel).toContainText("made before the puzzle was last changed");
  await page.reload();
  expect((await visitor.saves("Save HTML"))[1]).toBe(html);
});

test("the browser's own command prints the worksheet, on white, with the key on its own page", async ({
  visitor,
  page,
}) => {
  await visitor.open(MAGIC(3));
  await makeSheet(visitor);
  await page.evaluate(() => (window.print = () => (document.body.dataset.printed = "yes")));
  await page.getByLabel("Heading").fill("Class 4B");
  await visitor.button("Print").click();
  await expect(page.locator("body[data-printed]")).toHaveCount(1);

  await page.emulateMedia({ media: "print" });
  await expect(visitor.figure).toBeHidden();
  await expect(page.locator(".paper h1")).toHaveText("Class 4B");
  await expect(page.locator(".paper svg:visible")).toHaveCount(12);
  await expect(page.locator(".paper .open .shape").first()).toHaveCSS("fill", WHITE);
  expect(pagesIn(await page.pdf({ format: "A4" }))).toBe(2);
});

test("a puzzle in play prints with its rules, on one white page", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.pick("easy-sudoku");
  await page.emulateMedia({ media: "print" });
  await expect(page.locator(".instructions li").first()).toBeVisible();
  await expect(page.getByRole("button")).toHaveCount(0);
  await expect(visitor.figure.locator(".open .shape").first()).toHaveCSS("fill", WHITE);
  await expect(visitor.figure.locator(".given .value").first()).toHaveCSS("fill", INK);
  expect(pagesIn(await page.pdf({ format: "A4" }))).toBe(1);
});

test("a worksheet says when it cannot be filled, or has only one answer", async ({ visitor }) => {
  await visitor.open(MAGIC(2));
  await visitor.tab("Worksheet");
  await visitor.button("Make a worksheet").click();
  await expect(visitor.panel).toContainText("no solution");
  await expect(visitor.button("Print")).toHaveCount(0);

  await visitor.pickToMake("nine-palaces");
  await makeSheet(visitor);
  await expect(visitor.panel).toContainText("the same answer");
  await visitor.page.getByLabel("Leave out this puzzle's givens").check();
  await visitor.button("Make another").click();
  await expect(visitor.page.locator("iframe")).toBeVisible();
  await expect(visitor.panel).not.toContainText("the same answer");
});

test("pupils get instructions in words, in one language", async ({ visitor, page }) => {
  await visitor.arrive();
  for (const [example, phrase] of [
    ["queens", "diagonal"],
    ["stamps", "one piece"],
    ["langford", "column"],
  ] as const) {
    await visitor.pickToMake(example);
    await makeSheet(visitor);
    await expect(previewIn(page).locator(".rules")).toContainText(phrase);
    await expect(previewIn(page).locator("code")).toHaveCount(0);
    await expect(previewIn(page)).not.toContainText(/\p{Script=Han}/u);
  }

  await visitor.open("row 4; board[1] * board[2] > board[3] * board[4]");
  await makeSheet(visitor);
  await page
    .getByLabel("The other rules, in your own words")
    .fill("The left pair has the <b>larger</b> product.");
  await expect(previewIn(page).locator(".rules li").last()).toHaveText(
    "The left pair has the <b>larger</b> product.",
  );
});

test("words that were stored for a quoted rule replace it where it is written out", async ({
  visitor,
  page,
}) => {
  await page.addInitScript(() => {
    const sheetRulesFor = ["let k = 3", "board[1] * board[2] > k * board[3] * board[4]"];
    const source = { text: ["row 4", ...sheetRulesFor].join("\n"), givens: {} };
    const order = { source, afresh: false, level: "easy", amount: 1, seed: 7 };
    const work = { id: "1", source, order, sheetRules: "My words.", sheetRulesFor, tab: "worksheet" };
    localStorage.setItem("loshu.v1.work", JSON.stringify(work));
  });
  await visitor.arrive();
  await expect(previewIn(page).locator(".rules")).toContainText("My words.");
  await expect(previewIn(page).locator(".rules")).not.toContainText("×");
});

test("a worksheet stays when another cannot be made", async ({ visitor, page }) => {
  await visitor.open("row 3");
  await makeSheet(visitor);
  const [, html] = await visitor.saves("Save HTML");
  await page.getByLabel("Difficulty").selectOption("hard");
  await visitor.button("Make another").click();
  await expect(visitor.panel).toContainText("The earlier sheet is still shown");
  expect((await visitor.saves("Save HTML"))[1]).toBe(html);
  await page.reload();
  expect((await visitor.saves("Save HTML"))[1]).toBe(html);
});

test("one's own words stand only for the rules that they were written for", async ({ visitor, page }) => {
  const first = "board[1] * board[2] > board[3] * board[4]";
  const second = "board[1] * board[3] != 2 * board[4]";
  const words = "The left pair has the larger product.";
  const [firstSaid, secondSaid] = [/</, /≠/];
  const rules = previewIn(page).locator(".rules");
  async function remake(text: string) {
    await visitor.tab("Rules");
    await visitor.write(text);
    await visitor.tab("Worksheet");
    await visitor.button("Make another").click();
  }
  await visitor.open(`row 4\n${first}`);
  await makeSheet(visitor);
  await page.getByLabel("The other rules, in your own words").fill(words);

  await remake(`row 4\n${first}\n${second}`);
  await expect(rules).toContainText(secondSaid);
  await expect(rules).not.toContainText(firstSaid);
  await expect(rules).toContainText(words);
  await visitor.button("Play").click();
  await expect(page.locator(".instructions li")).toContainText([words, secondSaid]);
  await visitor.button("Make").click();
  await visitor.button("My words cover all the rules").click();
  await expect(rules).not.toContainText(secondSaid);

  await visitor.tab("Rules");
  await visitor.editor.press("ControlOrMeta+End");
  await page.keyboard.insertText(" + 1");
  await visitor.tab("Worksheet");
  await visitor.button("Make another").click();
  await expect(rules).toContainText(firstSaid);
  await expect(rules).toContainText(secondSaid);
  await expect(rules).not.toContainText(words);
  await expect(page.getByLabel("The other rules, in your own words")).toHaveValue(words);
});

test("a stored worksheet has the puzzles that were stored, whatever its seed now gives", async ({
  visitor,
  page,
}) => {
  await page.addInitScript((text) => {
    const source = { text, givens: {} };
    const order = { source, afresh: false, level: null, amount: 6, seed: 7 };
    const givens = { "board[1, 1]": "4", "board[1, 2]": "9" };
    const exercises = [{ source: { text, givens }, level: "hard" }];
    localStorage.setItem(
      "loshu.v1.work",
      JSON.stringify({ id: "1", source, order, exercises, tab: "worksheet" }),
    );
  }, MAGIC(3));
  await visitor.arrive();
  await expect.poll(() => numbersIn(page.locator(".paper .key"))).toBe("4 9 2 3 5 7 8 1 6");
  await expect(page.locator(".paper .puzzles figcaption")).toHaveText("1 hard");
  await expect(page.locator(".paper .pupil")).toHaveCount(1);
});

test("words that an earlier release stored are printed, and hide no rule", async ({ visitor, page }) => {
  await page.addInitScript(() => {
    const source = { text: "row 4; board[1] * board[2] > board[3] * board[4]", givens: {} };
    const order = { source, afresh: false, level: null, amount: 1, seed: 7 };
    const work = { id: "1", source, order, sheetRules: "My words.", tab: "worksheet" };
    localStorage.setItem("loshu.v1.work", JSON.stringify(work));
  });
  await visitor.arrive();
  await expect(previewIn(page).locator(".rules")).toContainText("My words.");
  await expect(previewIn(page).locator(".rules")).toContainText("×");
  await expect(visitor.panel).toContainText("may differ from any that you printed");
});
