// The gallery's cards as a child meets them, and the puzzles that follow one.

import { audit, expect, GAME_OF_24, numbersIn, test, type Visitor } from "./visitor";

const dealtTo = (visitor: Visitor) => visitor.page.locator(".dealt button");

test("every school and newspaper card opens in play, in words and with no answer", async ({
  visitor,
  page,
}) => {
  await visitor.arrive();
  await visitor.button("Gallery").click();
  const cards = page.locator("#school [data-example], #newspaper [data-example]");
  const names = await cards.evaluateAll((all) => all.map((card) => card.dataset.example ?? ""));
  expect(names.length).toBeGreaterThan(30);
  await expect(cards.locator("svg.loshu")).toHaveCount(names.length);
  await expect(page.locator(".card .solved")).toHaveCount(0);
  await page.keyboard.press("Escape");

  for (const name of names) {
    await visitor.pick(name);
    await expect(page.locator(".playing .instructions li").first(), name).toBeVisible();
    await expect(page.locator(".instructions"), name).not.toContainText(/board\[|r\dc\d|for \w+ in|\w\(/);
    await expect(page.locator("code, .editor, .figure :is(.solved, .choices)"), name).toHaveCount(0);
  }
});

test("a card with many solutions is solved by any, and checked from the player's own", async ({
  visitor,
}) => {
  await visitor.arrive();
  await visitor.pick("magic-3");
  await visitor.type(visitor.at(1, 1), "8 3");
  await visitor.button("Check").click();
  await expect(visitor.remark).toContainText("All right so far");
  await visitor.finishByHints();
  await visitor.seesInFigure("8 3 4 1 5 9 6 7 2");
  await expect(visitor.figure.locator(".given")).toHaveCount(0);

  await visitor.pick("wheel");
  expect(await visitor.hearHint()).toHaveLength(2);
  await visitor.button("Fill it in").click();
  expect(await visitor.hearHint()).toEqual([expect.stringContaining("you may choose")]);
});

test("a card that was begun goes on or starts afresh, and the shelf tells how far", async ({
  visitor,
  page,
}) => {
  await page.clock.setFixedTime(new Date(2031, 2, 4, 12));
  await visitor.arrive();
  await visitor.pick("nine-palaces");
  await visitor.type(visitor.at(1, 1), "6");
  await visitor.pick("magic-3");
  await visitor.button("Gallery").click();
  const card = page.locator('[data-example="nine-palaces"]');
  await expect(card).toContainText("Go on 1 of 5 filled in");
  await expect(page.locator(".own")).toContainText(/1 of 5 filled in.*4 Mar 2031/);
  await audit(page);
  await visitor.button("Start afresh").press("Enter");
  await visitor.seesInFigure("? 7 2 ? 5 ? ? 3 ?");

  await visitor.pick("nine-palaces");
  await expect(visitor.at(1, 1)).toHaveValue("6");
  await visitor.type(visitor.at(2, 1), "1  9 8  4");
  await expect(visitor.remark).toContainText("Solved!");
  await visitor.button("Gallery").click();
  await expect(page.locator(".own")).toContainText("Solved");
  await expect(card).toContainText("Solved");
  await card.click();
  await visitor.seesInFigure("? 7 2 ? 5 ? ? 3 ?");
});

test("Back closes the gallery, and a closed gallery leaves no step behind", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.button("Gallery").click();
  await page.goBack();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await visitor.pick("magic-3");
  await expect.poll(() => page.evaluate(() => history.state === null)).toBe(true);
  await page.goBack();
  await expect(page).toHaveURL("about:blank");
});

test("a series of KenKens keeps the signs of its first", async ({ visitor, page }) => {
  const labels = visitor.figure.locator("svg text.plain");
  await visitor.arrive();
  await visitor.pick("calcudoku");
  await expect(labels.first()).toBeVisible();
  let hasLacked = false;
  for (let seed = 1; ; seed++) {
    const before = await labels.allTextContents();
    const divides = before.join().includes("÷");
    if (hasLacked && divides) break;
    expect(seed).toBeLessThan(40);
    if (!divides && !hasLacked) await page.reload();
    hasLacked ||= !divides;
    await page.evaluate((chosen) => void (Math.random = () => chosen / 64), seed);
    await visitor.button("Another like this").click();
    await expect(labels).not.toHaveText(before);
    await expect(labels.first()).toBeVisible();
  }
});

test("hands are dealt by level, to any listed numbers with brackets", async ({ visitor, page }) => {
  await page.addInitScript(() => void (Math.random = () => 0.5));
  /** Of the hand on the table. */
  async function solutions() {
    await visitor.button("Make").click();
    const count = Number(await visitor.count.innerText());
    await visitor.button("Play").click();
    return count;
  }
  async function deal(level: string) {
    await expect(dealtTo(visitor).first()).toBeVisible();
    const before = await dealtTo(visitor).allTextContents();
    await visitor.button(level).click();
    await expect(dealtTo(visitor)).not.toHaveText(before);
    await expect(visitor.cell("Box 1")).toBeFocused();
  }

  await visitor.arrive();
  await visitor.pick("twenty-four");
  expect(await solutions()).toBeGreaterThan(40);
  await deal("Hard");
  expect(await solutions()).toBeLessThan(10);

  await visitor.play("numbers 1, 2, 3  # dice\nsigns +, ×\nany brackets\n□ ○ □ ○ □ = 18");
  await expect(visitor.button("Easy")).toBeVisible();
  await deal("Medium");
  await expect(dealtTo(visitor)).toHaveCount(3);
  await visitor.finishByHints();
  await visitor.button("Make").click();
  await expect(visitor.editor).toContainText("# dice");
});

test.describe("by touch", () => {
  test.use({ viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true });

  test("cards and signs are laid in turn, and need no brackets that change nothing", async ({
    visitor,
    page,
  }) => {
    await visitor.play(GAME_OF_24("1, 2, 3, 4"));
    for (const key of ["4", "×", "3", "+", "Erase", "×", "2", "×"]) await visitor.button(key).tap();
    await expect(dealtTo(visitor).and(page.locator('[data-unlikely="false"]'))).toHaveText("1");
    await audit(page);
    await visitor.button("1").tap();
    await expect(visitor.remark).toContainText("Solved!");
  });

  test("a tap shades, crosses and empties, and a hint is walked", async ({ visitor, page }) => {
    await visitor.arrive();
    await visitor.pick("nonogram");
    for (const shown of ["■", "×", "?"]) {
      await visitor.at(1, 1).tap();
      await expect.poll(async () => (await numbersIn(visitor.figure))[0]).toBe(shown);
    }
    await visitor.pick("nine-palaces");
    await visitor.button("Hint").tap();
    await visitor.button("Next reason").tap();
    await audit(page);
    await visitor.button("Fill it in").tap();
    await expect(visitor.at(1, 1)).toHaveValue("6");
  });
});
