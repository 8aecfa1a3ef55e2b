import { readFileSync } from "node:fs";
import { expect, fragment, MAGIC, spaced, SUDOKU, test, Visitor } from "./visitor";

test("a share link brings the rules and the typed numbers to another browser", async ({
  visitor,
  page,
  browser,
  site,
}) => {
  await visitor.open(`title 幻方 100% & #1 🧩\n${MAGIC(3)}`);
  await visitor.cell("Row 1, column 2").fill("7");
  await visitor.button("Share").click();
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue(/#v1\.[\w-]+$/);
  const link = await page.getByLabel("Link", { exact: true }).inputValue();

  const friend = new Visitor(await browser.newPage(), site);
  await friend.page.goto(`${link}).`);
  await friend.sees("2", "Several");
  await expect(friend.page.getByRole("heading", { level: 1 })).toHaveText("幻方 100% & #1 🧩");
  await expect(friend.cell("Row 1, column 2")).toHaveValue("7");

  // What is done after opening a link outlasts a reload.
  await friend.cell("Row 1, column 3").fill("2");
  await friend.sees("1", "Unique");
  await friend.page.reload();
  await friend.sees("1", "Unique");
  await friend.page.close();
});

test("the version 1 link in the manual opens", async ({ visitor, page }) => {
  const sample =
    "#v1.eJyrVipJrShRslIqySzJSVV4tmX2k53LYvLSizJTFIxj8ooTc1M1iktzizWK8suLdRSS83NKc_OKdRRSMhPT8_MSc4o1NZV0lNIzy1LzipWsqpWS8hOLUqINdRQMY5WslEyUdBAiRiARS6XaWgAOOCgV";
  expect(readFileSync("../docs/web.md", "utf8")).toContain(sample);
  await visitor.arrive(sample);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("洛书");
  await visitor.sees("1", "Unique");
  await visitor.seesInFigure("4 9 ? ? ? ? ? ? ?");
  await visitor.button("Solution").click();
  await visitor.seesInFigure("4 9 2 3 5 7 8 1 6");
});

test("version 1 of the storage is read", async ({ visitor, page }) => {
  await page.addInitScript(() => {
    const source = { text: "row 3", givens: { "board[1]": "2" } };
    localStorage.setItem("loshu.v1.work", JSON.stringify({ source, tab: "solutions", solution: 1, view: 7 }));
    localStorage.setItem("loshu.v1.settings", '{"language":"zh","theme":"dark"}');
    localStorage.setItem("loshu.v1.recent", '[{"text":"title Old\\nrow 2","givens":{}},null]');
    localStorage.setItem("loshu.v1.count", "{damaged");
  });
  await visitor.arrive();
  await visitor.sees("2", "多解");
  await visitor.seesInFigure("2 3 1");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await visitor.button("题库").click();
  await expect(visitor.button("Old")).toBeVisible();
  await page.reload();
  await visitor.button("题库").click();
  await expect(page.locator(".own .caption")).toHaveText(["row 3", "Old"]);
});

test("all that the first release stored comes back: each tab's work, a worksheet, and the last twelve", async ({
  visitor,
  page,
}) => {
  const settings = { view: "solution", sorted: true, solution: 0, help: null, step: 0, way: "rules" };
  const sheet = { tab: "worksheet", sheetTitle: "Class 4B", level: "easy", amount: 2, seed: 7 };
  const work = (text: string, givens = {}) => ({ source: { text, givens }, ...settings, ...sheet });
  const recent = Array.from({ length: 12 }, (_, at) => ({ text: `title Old ${at}\nrow 2`, givens: {} }));
  const stored = {
    inTab: work(`title This tab\n${MAGIC(3)}`, { "board[1, 2]": "7", "board[1, 3]": "2" }),
    inBrowser: { ...work("title Another tab\nrow 3"), seed: null },
    recent,
  };
  await page.addInitScript(({ inTab, inBrowser, recent }) => {
    if (localStorage.length > 0) return;
    sessionStorage.setItem("loshu.v1.work", JSON.stringify(inTab));
    localStorage.setItem("loshu.v1.work", JSON.stringify(inBrowser));
    localStorage.setItem("loshu.v1.recent", JSON.stringify(recent));
  }, stored);

  for (const visit of [() => visitor.arrive(), () => page.reload()]) {
    await visit();
    await visitor.seesInFigure("6 7 2 1 5 9 8 3 4");
    await expect(page.getByLabel("Difficulty")).toHaveValue("easy");
    await expect(page.locator(".paper h1")).toHaveText("Class 4B");
    await expect(page.locator(".paper .puzzles svg")).toHaveCount(2);
    const shelf = await visitor.shelf();
    await visitor.button("Show all 14").click();
    await expect(shelf).toHaveText([/ tab/, / tab/, ...recent.map((_, at) => `Old ${at}`)]);
  }
});

test("what the second release stored comes back: a game under way, and a worksheet's order", async ({
  visitor,
  page,
}) => {
  const unworded = { sheetTitle: "", sheetRules: "" };
  const source = { text: `title Begun\n${MAGIC(3)}`, givens: { "board[2, 2]": "5" } };
  const progress = { entries: { "board[1, 1]": "2" }, marks: { "board[1, 2]": ["7", "9"] } };
  const game = { source, progress, order: null, ...unworded, mode: "play" };
  const rules = { text: `title Sheet\n${MAGIC(3)}`, givens: {} };
  const order = { source: rules, afresh: false, level: "easy", amount: 3, seed: 7 };
  const sheet = { source: rules, progress: { entries: {}, marks: {} }, order, ...unworded, mode: "make" };
  const stored = {
    "puzzle.11": { ...game, changed: 2 },
    "puzzle.12": { ...sheet, changed: 1 },
    work: { ...game, id: "11", tab: "rules", view: null, hinted: {}, level: null, amount: 6 },
  };
  await page.addInitScript((records) => {
    for (const [slot, record] of Object.entries(records))
      localStorage.setItem(`loshu.v1.${slot}`, JSON.stringify(record));
  }, stored);

  await visitor.arrive();
  await visitor.seesInFigure("2 ? ? ? 5 ? ? ? ?");
  await expect(page.locator(".playing .marks")).toHaveText("79");
  const shelf = await visitor.shelf();
  await expect(shelf).toHaveText(["Begun", "Sheet"]);
  await shelf.last().click();
  await visitor.tab("Worksheet");
  await expect(page.locator(".paper .puzzles svg")).toHaveCount(3);
});

test("a link that cannot be opened says why, and leaves the work alone", async ({ visitor, page }) => {
  await visitor.open("row 3");
  const links = [
    [fragment({ text: MAGIC(4) }).slice(0, -6), "damaged"],
    ["#v2.abc", "another version"],
    [fragment({ text: "row 2", givens: { "board[1]": "<b>" } }), "damaged"],
    [fragment({ text: " ".repeat(9_000_000) }), "more than a puzzle may"],
  ] as const;
  for (const [link, reason] of links) {
    await visitor.arrive(link);
    await expect(page.getByRole("alert")).toContainText(reason);
    await visitor.sees("6", "Several");
  }
});

test("a reload keeps unfinished text, and a replaced puzzle waits in the gallery", async ({
  visitor,
  page,
}) => {
  await visitor.open("title Mine\nrow 4");
  await visitor.cell("Cell 2").fill("3");
  await visitor.editor.press("ControlOrMeta+End");
  await page.keyboard.insertText("\nboard[1] <");
  await page.reload();
  await expect(visitor.editor).toContainText("board[1] <");
  await visitor.editor.press("ControlOrMeta+End");
  await page.keyboard.insertText(" 9");
  await visitor.sees("6", "Several");

  await visitor.open("row 5");
  await visitor.sees("120", "Several");
  await (await visitor.shelf()).filter({ hasText: "Mine" }).first().click();
  await visitor.sees("6", "Several");
});

test("two tabs each keep their own puzzle, and a closed tab's is not lost", async ({
  visitor,
  page,
  context,
  site,
}) => {
  await visitor.open("row 3");
  const other = new Visitor(await context.newPage(), site);
  await other.arrive();
  await other.write("title From the other tab\nrow 4");
  await other.sees("24", "Several");
  await other.page.close();
  await page.reload();
  await visitor.sees("6", "Several");
  await expect(await visitor.shelf()).toHaveText(["From the other tab", "row 3"]);
});

test("two tabs that change the same puzzle both keep their change", async ({
  visitor,
  page,
  context,
  site,
}) => {
  await visitor.play(MAGIC(3), { "board[2, 2]": "5" });
  const other = new Visitor(await context.newPage(), site);
  await other.arrive();
  await other.type(other.at(1, 1), "2");
  await other.page.close();
  await expect
    .poll(() => page.evaluate(() => localStorage.getItem("loshu.v1.work")))
    .toContain('"board[1, 1]"');
  await visitor.type(visitor.at(3, 3), "4");
  await (await visitor.shelf()).nth(1).click();
  await visitor.seesInFigure("2 ? ? ? 5 ? ? ? ?");
  await (await visitor.shelf()).nth(0).click();
  await visitor.seesInFigure("? ? ? ? 5 ? ? ? 4");
});

for (const leave of ["opens another", "is closed"]) {
  test(`a puzzle that a second tab types over is kept, when the first ${leave}`, async ({
    visitor,
    page,
  }) => {
    await visitor.arrive();
    await visitor.paste(page.locator("body"), SUDOKU);
    await visitor.seesInFigure(spaced(SUDOKU));
    const other = await visitor.inNewTab();
    await other.arrive();
    await other.type(other.at(1, 1), "124");
    await other.seesInFigure(spaced(`124${SUDOKU.slice(3)}`));

    if (leave === "is closed") await page.goto("about:blank");
    else await visitor.pick("queens");
    await expect(await other.shelf()).toHaveCount(2);
    await other.page.locator(".own .card").nth(1).click();
    await other.seesInFigure(spaced(SUDOKU));
  });
}

test("a built-in puzzle with other constants is one's own", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.pickToMake("twenty-four");
  await page.getByLabel("cards").fill("1 5 5 5");
  await page.keyboard.press("Enter");
  await expect(visitor.editor).toContainText("[1, 5, 5, 5]");
  await visitor.pick("queens");
  await (await visitor.shelf()).filter({ hasText: "The 24 game" }).click();
  await expect(page.getByLabel("cards")).toHaveValue("1, 5, 5, 5");
});

test("what is undone to nothing outlasts a reload", async ({ visitor, page }) => {
  async function undoAll() {
    while (await visitor.button("Undo").isEnabled()) await page.keyboard.press("ControlOrMeta+z");
  }
  await visitor.arrive();
  await visitor.button("Gallery").click();
  await visitor.button("Write a new one").click();
  await visitor.write("title Undone\nrow 4");
  await visitor.sees("24", "Several");
  await page.keyboard.press("ControlOrMeta+z");
  await expect(visitor.editor).not.toContainText("Undone");
  await page.reload();

  await visitor.pick("sudoku");
  await visitor.type(visitor.at(1, 1), "1234567");
  await undoAll();
  await visitor.paste(page.locator("body"), SUDOKU);
  await visitor.seesInFigure(spaced(SUDOKU));
  await undoAll();
  await page.reload();

  await expect(await visitor.shelf()).toHaveText(["Sudoku", "Sudoku", "Undone"]);
  await page.locator(".own .card").nth(1).click();
  await visitor.seesInFigure(spaced("1234567".padEnd(81, ".")));
});

/** Runs in the page: a browser that does or does not promise to keep the storage. */
function answerPersistence(isGranted: boolean) {
  let isAsked = false;
  navigator.storage.persisted = () => Promise.resolve(isAsked && isGranted);
  navigator.storage.persist = () => {
    isAsked = true;
    document.body.dataset.asked = "yes";
    return Promise.resolve(isGranted);
  };
}

test("the browser is asked to keep the work, once there is some", async ({ visitor, page }) => {
  await page.addInitScript(answerPersistence, true);
  await visitor.arrive();
  await visitor.sees("7,040", "Several");
  await expect(page.locator("body[data-asked]")).toHaveCount(0);
  await visitor.write("row 3");
  await visitor.sees("6", "Several");
  await expect(page.locator("body[data-asked]")).toHaveCount(1);
  await expect(page.locator("footer")).not.toContainText("may erase");
});

test("if the browser will not promise that, the page warns, and a backup brings all back", async ({
  visitor,
  page,
}) => {
  await page.addInitScript(answerPersistence, false);
  await visitor.open("title First\nrow 3");
  await visitor.play(`title Second\n${MAGIC(3)}`, { "board[2, 2]": "5" });
  await visitor.type(visitor.at(1, 1), "2");
  await expect(page.locator("footer")).toContainText("may erase");
  const [, backup] = await visitor.saves("Save a backup");

  await page.evaluate(() => {
    localStorage.clear();
    sessionStorage.clear();
  });
  await page.reload();
  await visitor.open("title Third\nrow 2");
  await visitor.openFile("backup.json", backup);
  await expect(page.getByRole("alert")).toContainText("2 puzzles");
  await visitor.openFile("backup.json", backup);
  await expect(page.getByRole("alert")).toContainText("already");
  const shelf = await visitor.shelf();
  await expect(shelf).toHaveText(["Third", "Second", "First"]);
  await shelf.nth(1).click();
  await visitor.seesInFigure("2 ? ? ? 5 ? ? ? ?");
});

test("clearing is undone, and a reload after it loses nothing", async ({ visitor, page }) => {
  await visitor.open("row 4");
  await visitor.type(visitor.cell("Cell 1"), "42");
  await visitor.button("Clear my numbers").click();
  await visitor.seesInFigure("? ? ? ?");
  await page.keyboard.press("ControlOrMeta+z");
  await visitor.seesInFigure("4 2 ? ?");
  await page.keyboard.press("ControlOrMeta+z");
  await visitor.seesInFigure("4 ? ? ?");
  await visitor.button("Redo").click();
  await visitor.button("Redo").click();
  await page.reload();
  await (await visitor.shelf()).nth(1).click();
  await visitor.seesInFigure("4 2 ? ?");
});

test("new rules leave the old ones on the shelf, with their numbers", async ({ visitor, page }) => {
  await visitor.open("SEND + MORE = MONEY", { D: "7" });
  await visitor.write("ODD + ODD = EVEN");
  await visitor.sees("2", "Several");
  await expect(page.getByRole("alert")).toContainText("stay with the old ones");
  await page.reload();
  await (await visitor.shelf()).filter({ hasText: "SEND" }).click();
  await expect(visitor.cell("D")).toHaveValue("7");
});

test("one's own puzzles stay until they are deleted", async ({ visitor, page }) => {
  for (let number = 1; number <= 14; number++) {
    await visitor.open(`title Mine ${number}\nrow 2`);
  }
  const shelf = await visitor.shelf();
  await visitor.button("Show all 14").click();
  await visitor.button("Delete Mine 2").click();
  await visitor.button("Delete Mine 3").click();
  await visitor.button("Bring back Mine 3").click();
  await page.reload();
  await visitor.shelf();
  await visitor.button("Show all 13").click();
  await expect(shelf.nth(11)).toHaveText("Mine 3");
  await expect(shelf.nth(12)).toHaveText("Mine 1");
});

test("full storage drops nothing, says so, and takes the work once there is room", async ({
  visitor,
  page,
}) => {
  await visitor.open(`title Large\nrow 2\n# ${"x".repeat(3000)}`);
  await visitor.open("title Kept\nrow 3");
  await page.evaluate(() => {
    for (let [size, key] = [1 << 20, 0]; size >= 1; key++) {
      try {
        localStorage.setItem(String(key), "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await visitor.write("title Latest\nrow 4");
  await expect(page.getByRole("alert")).toContainText("will not store");
  const shelf = await visitor.shelf();
  await expect(shelf).toHaveText(["Latest", "Kept", "Large"]);
  await visitor.button("Delete Large").click();
  await expect(page.locator(".notice")).toHaveCount(0);
  await page.reload();
  await expect(await visitor.shelf()).toHaveText(["Latest", "Kept"]);
});

test("without storage the page works, and says that it cannot save", async ({ visitor, page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await visitor.arrive(fragment({ text: "row 3" }));
  await visitor.sees("6", "Several");
  await expect(page.getByRole("alert")).toContainText("will not store");
});

test("a hostile title stays text everywhere", async ({ visitor, page }) => {
  const title = `x</title></svg><img src=x onerror="top.hacked=1"><script>top.hacked=1</script>`;
  await visitor.open(`title ${title}\n${MAGIC(3)}`);
  await visitor.sees("8", "Several");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
  await expect(page).toHaveTitle(`${title} · loshu`);

  const [download, svg] = await visitor.saves("Save SVG");
  expect(download.suggestedFilename()).toMatch(/^[\w-]+\.svg$/);
  expect(svg).not.toMatch(/<script|<img/);

  await visitor.tab("Worksheet");
  await visitor.button("Make a worksheet").click();
  const sheet = page.frameLocator("iframe").locator("body");
  await expect(sheet).toContainText(title);
  await expect(sheet.locator("img, script")).toHaveCount(0);

  await visitor.pick("queens");
  await expect(await visitor.shelf()).toHaveText([title]);
  await expect(page.locator('img[src="x"]')).toHaveCount(0);
  expect(await page.evaluate(() => "hacked" in globalThis)).toBe(false);
});
