// Drawing clues by pointing at cells, with a mouse and with the keys.

import { audit, expect, test } from "./visitor";
import { SMALL_SUDOKU, Setter } from "./setter";

test("a killer is drawn with the mouse, changed, and undone", async ({ visitor, page }) => {
  const setter = new Setter(visitor);
  await visitor.open(SMALL_SUDOKU);
  await visitor.sees("288", "Several");
  await visitor.type(visitor.at(4, 4), "1");
  await visitor.sees("72", "Several");
  await expect(setter.bar).toHaveCount(0);

  await setter.drag("r1c1 r1c2");
  await page.keyboard.type("3\n");
  await setter.seesRules("cage([r1c1, r1c2], 3)");
  await visitor.sees("12", "Several");
  await visitor.at(1, 3).click();
  await expect(page.locator(".cell-help .chip")).toHaveText(["3", "4"]);

  await visitor.at(2, 1).click();
  await visitor.at(3, 1).click({ modifiers: ["Shift"] });
  await visitor.at(3, 3).click({ modifiers: ["ControlOrMeta"] });
  await visitor.at(3, 3).click({ modifiers: ["ControlOrMeta"] });
  await setter.label.fill("4 x 2");
  await visitor.button("Add").click();
  await expect(setter.bar).toContainText("cannot be the label of this clue");
  await expect(setter.label).toHaveValue("4 x 2");
  await audit(page);
  await setter.label.fill("7");
  await setter.label.press("Enter");
  await setter.seesRules("cage([r1c1, r1c2], 3)", "cage([r2c1, r3c1], 7)");

  await visitor.at(1, 2).click();
  await visitor.button("cage 3").click();
  await setter.kind.selectOption({ label: "cage ×" });
  await setter.label.fill("2");
  await visitor.button("Change").click();
  await setter.seesRules("times([r1c1, r1c2], 2)", "cage([r2c1, r3c1], 7)");
  await setter.doubleClick("r3c1");
  await visitor.button("Delete the clue").click();
  await setter.seesRules("times([r1c1, r1c2], 2)");

  for (let step = 0; step < 3; step++) await page.keyboard.press("ControlOrMeta+z");
  await setter.seesRules("cage([r1c1, r1c2], 3)");
  await expect(visitor.at(4, 4)).toHaveValue("1");
});

test("the keys alone draw clue after clue, and lose none", async ({ visitor, page }) => {
  const setter = new Setter(visitor);
  await visitor.open(SMALL_SUDOKU);
  await visitor.at(1, 1).focus();
  await setter.press("Shift+ArrowRight 4 Backspace 3 Enter");
  await setter.press("ArrowRight Shift+ArrowRight 1 2 * Enter");
  await setter.press("ArrowDown Shift+ArrowDown v Enter");
  await setter.press("ArrowDown Shift+ArrowLeft < Enter");
  await setter.press("ArrowLeft Shift+Enter 2 Enter");
  const drawn = [
    "cage([r1c1, r1c2], 3)",
    "times([r1c3, r1c4], 12)",
    "five(r2c4, r3c4)",
    "greater(r4c3, r4c4)",
    "cage([r4c2], 2)",
  ];
  await setter.seesRules(...drawn);

  // A line that goes diagonally, and whose kind is chosen from the list.
  await setter.press("ArrowLeft Shift+ArrowUp ControlOrMeta+ArrowUp ControlOrMeta+ArrowRight Shift+Enter");
  await expect(setter.kind).toBeVisible();
  await page.keyboard.press("Tab");
  await page.keyboard.type("the");
  await page.keyboard.press("Enter");
  await setter.seesRules(...drawn, "thermo([r4c1, r3c1, r2c2])");
  await expect(visitor.at(2, 2)).toBeFocused();

  await setter.press("Shift+ArrowLeft 9 Escape 3");
  await expect(visitor.at(2, 1)).toHaveValue("3");
  await setter.seesRules(...drawn, "thermo([r4c1, r3c1, r2c2])");
});

test("every shape of clue can be drawn, and a setter's own kind too", async ({ visitor, page }) => {
  const setter = new Setter(visitor, `${SMALL_SUDOKU}clue far(a, b, n = 2) as edge: abs(a - b) >= n\n`);
  await visitor.open(setter.rules);
  await setter.drag("r2c2 r2c3");
  await expect(setter.kind).toHaveValue("far");
  await page.keyboard.press("Enter");
  await setter.draw("r4c1 r3c2 r3c3", "arrow");
  await setter.draw("r1c3 r1c4 r2c4 r2c3", "quadruple", "1 2");
  await setter.draw("r4c4 r4c3", "skyscraper", "2");
  await setter.draw("r1c2 r2c3", "little_killer", "7");
  await setter.doubleClick("r1c1");
  await setter.kind.selectOption("odd");
  await visitor.button("Add").click();
  await expect(visitor.button("odd cell")).toBeVisible();
  await setter.clickAbove("r1c1");
  await page.keyboard.type("3");
  await expect(setter.kind).toHaveValue("skyscraper");
  await visitor.button("Reverse its direction").click();
  await visitor.button("Add").click();
  await setter.seesRules(
    "far(r2c2, r2c3)",
    "arrow([r4c1, r3c2, r3c3])",
    "quadruple([r1c3, r1c4, r2c3, r2c4], [1, 2])",
    "skyscraper([r4c4, r4c3, r4c2, r4c1], 2)",
    "little_killer([r1c2, r2c3, r3c4], 7)",
    "odd(r1c1)",
    "skyscraper([r4c1, r3c1, r2c1, r1c1], 3)",
  );
});

test("a clue in a map is changed in place, and one of a loop says why it is not", async ({
  visitor,
  page,
}) => {
  const map =
    "clues cage:\n  a3 a b7 b  # top\n  . . . .\n  . . . .\n  . . . .\nfor r in [rows[4]]: thermo(r)";
  const setter = new Setter(visitor, SMALL_SUDOKU);
  await visitor.open(SMALL_SUDOKU + map);
  await expect(visitor.verdict).toHaveText("Several");
  await visitor.button("Unneeded clues").click();
  await expect(page.locator(".needless .chip")).toHaveText(["cage 3", "cage 7"]);
  await visitor.seesMarked("lit", [0, 1, 2, 3]);
  await audit(page);

  await page.locator(".needless .chip").first().click();
  await page.keyboard.press("Delete");
  await expect(page.locator(".needless")).toHaveText("Every clue is needed.");
  await visitor.seesMarked("lit", []);
  await setter.drag("r1c4 r1c3");
  await expect(setter.label).toHaveValue("7");
  await page.keyboard.type("5\n");
  await setter.seesRules(map.replace("a3 a b7", ".  . b5"));

  // The picked clue is still the one that is changed after an undo has given it another label.
  await visitor.button("cage 5").click();
  await page.keyboard.press("ControlOrMeta+z");
  await expect(setter.label).toHaveValue("7");
  await page.keyboard.type("6\n");
  await setter.seesRules(map.replace("a3 a b7", ".  . b6"));

  await setter.doubleClick("r4c2");
  await expect(setter.bar).toContainText("A for makes this clue, on line 10");
  await expect(visitor.button("Delete the clue")).toBeDisabled();
});

test("the possible values never blink or move while a clue is drawn", async ({ visitor, page }) => {
  const setter = new Setter(visitor);
  // The page's timers stand still, so that a slow machine cannot outlast them.
  await page.clock.install();
  await visitor.open(SMALL_SUDOKU);
  await expect(visitor.figure.locator(".choices")).toHaveCount(16);
  await setter.drag("r1c1 r1c2");
  await expect(setter.label).toBeVisible();
  await page.clock.pauseAt(Date.now() + 60_000);
  const seen = await visitor.figure.evaluateHandle((figure) => {
    const states = new Set<string>();
    const note = () =>
      states.add(`${figure.querySelectorAll(".choices").length} at ${figure.getBoundingClientRect().y}`);
    note();
    new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
    return states;
  });
  await page.keyboard.type("3\n");
  await visitor.sees("48", "Several");
  expect(await seen.evaluate((states) => [...states])).toHaveLength(1);
});

test.describe("in Chinese", () => {
  test.use({ locale: "zh-CN" });

  test("a label is typed through an input method, in the figure or in its field", async ({
    visitor,
    page,
  }) => {
    const setter = new Setter(visitor);
    await visitor.open(SMALL_SUDOKU);
    await setter.drag("r1c1 r1c2 r1c3");
    await expect(setter.kind.locator("option")).toContainText(["虚线框", "温度计"]);
    await setter.compose("９");
    await expect(setter.label).toHaveValue("9");
    await page.keyboard.press("Enter");

    await setter.drag("r3c1 r3c2 r3c3 r3c4");
    await setter.label.click();
    await setter.compose("１０");
    await expect(setter.bar).toBeVisible();
    await page.keyboard.press("Enter");
    await setter.seesRules("cage([r1c1, r1c2, r1c3], 9)", "cage([r3c1, r3c2, r3c3, r3c4], 10)");
  });
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 560 }, hasTouch: true });
  test.skip(({ browserName }) => browserName !== "chromium", "Only Chromium can be sent a finger's path.");

  test("a finger scrolls the page, and draws from the chosen cell or when asked to", async ({
    visitor,
    page,
  }) => {
    const setter = new Setter(visitor);
    await visitor.open(SMALL_SUDOKU);
    await visitor.sees("288", "Several");
    await setter.swipe("r3c1 r2c1 r1c1");
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
    await expect(setter.bar).toHaveCount(0);

    await visitor.at(2, 1).tap();
    await setter.swipe("r2c1 r1c1");
    await setter.bar.getByRole("button", { name: "7" }).tap();
    await audit(page);
    await visitor.button("Add").tap();

    await visitor.button("Draw").tap();
    await setter.swipe("r3c4 r2c4");
    await visitor.at(2, 3).tap();
    await setter.kind.selectOption("thermo");
    await visitor.button("Add").tap();
    await setter.seesRules("cage([r1c1, r2c1], 7)", "thermo([r3c4, r2c4, r2c3])");

    await visitor.at(1, 1).tap();
    await visitor.button("cage 7").tap();
    await visitor.button("Delete the clue").tap();
    await setter.seesRules("thermo([r3c4, r2c4, r2c3])");
  });
});
