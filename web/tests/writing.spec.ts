import { audit, expect, test } from "./visitor";

test("a bad puzzle has its mistake marked in place, and no answer", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.sees("7,040", "Several");
  await visitor.write("grid 3\nlet 𝑥 = 1; same(sums(rows, colums, diagonals))");
  await expect(page.locator(".fault")).toContainText("Line 2, column 28");
  await expect(page.locator(".fault")).toContainText("did you mean columns?");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("colums");
  await expect(visitor.count).toHaveCount(0);

  await visitor.tab("Solutions");
  await expect(visitor.panel).toContainText("This needs a puzzle");
  await visitor.button("Show me").click();
  await page.keyboard.type("columns");
  await visitor.sees("8", "Several");
  await expect(page.locator(".fault")).toHaveCount(0);
});

test("a new puzzle is coloured and drawn as it is typed", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.button("Gallery").click();
  await visitor.button("Write a new one").click();
  await expect(visitor.editor).toBeFocused();
  await page.keyboard.type("ring 5");
  await expect(visitor.figure.locator("circle.shape")).toHaveCount(5);
  await expect(page.locator(".token-keyword")).toHaveText("ring");
  await visitor.sees("120", "Several");
});

test("a file in Unicode opens at once, with its comments", async ({ visitor }) => {
  await visitor.arrive();
  await visitor.openFile("puzzle.txt", "\uFEFFrow 3\r\n# kept\r\n");
  await visitor.sees("6", "Several");
  await expect(visitor.editor).toContainText("# kept");
  await visitor.openFile("puzzle.txt", Buffer.from("\uFEFFrow 4 # 幻方\r\n", "utf16le"));
  await visitor.sees("24", "Several");
  await expect(visitor.editor).toContainText("# 幻方");
});

test("any other file's encoding is asked for, and never guessed", async ({ visitor, page }) => {
  const files = [
    ["gb18030", Buffer.from("title \xbb\xc3\xb7\xbd\nrow 3 # mine\n", "latin1"), "title 幻方row 3 # mine"],
    // Only the comment is not UTF-8.
    ["windows-1252", Buffer.from("row 4 # carr\xe9\n", "latin1"), "row 4 # carré"],
    ["utf-16le", Buffer.from("row 5 # no mark\n", "utf16le"), "row 5 # no mark"],
  ] as const;
  const dialog = page.getByRole("dialog", { name: "Choose the file's encoding" });
  await visitor.arrive();
  for (const [encoding, bytes, text] of files) {
    await visitor.openFile("puzzle.txt", bytes);
    await expect(dialog.getByRole("alert")).toContainText("not all UTF-8");
    await expect(dialog.locator(".note, .decoded")).toBeVisible();
    await expect(dialog).not.toContainText("--encoding");
    await dialog.getByRole("combobox").selectOption(encoding);
    await expect(dialog.locator(".decoded")).toContainText(text.slice(-12));
    await audit(page);
    await visitor.button("Open").click();
    await expect(visitor.editor).toHaveText(text);
  }

  await visitor.openFile("data.bin", Buffer.from([0x89, 0x01, 0x4e, 0x47, 0, 0, 0, 0xff]));
  await expect(dialog.locator(".note")).toBeVisible();
  await expect(visitor.button("Open")).toBeDisabled();
  await visitor.button("Close").click();
  await visitor.sees("120", "Several");
});

test("a hint never names one of the command's options", async ({ visitor, page }) => {
  await visitor.open("row 3\u0001");
  await expect(page.locator(".fault")).toContainText("Line 1");
  await expect(page.locator(".fault")).toContainText("remove it");
  await expect(page.locator(".fault")).not.toContainText("--");
});

test("a figure too large to draw is still answered, and one beyond the limits is refused", async ({
  visitor,
  page,
}) => {
  await visitor.open("numbers 1 repeat\ngrid 100");
  await visitor.sees("1", "Unique");
  await expect(page.getByText("too large to draw")).toBeVisible();
  await visitor.write("grid 100000");
  await expect(page.locator(".fault")).toContainText("cells");
  await visitor.write(`row 2; ${"(".repeat(5000)}1${")".repeat(5000)} = 1`);
  await expect(page.locator(".fault")).toContainText("64");
});

test("mistakes and notes follow the page's language", async ({ visitor }) => {
  await visitor.open("grid 3; same(sums(colums))");
  await expect(visitor.panel).toContainText("colums is not declared");
  await visitor.button("中文").click();
  await expect(visitor.panel).toContainText("colums 没有声明");
  await visitor.editor.fill("□ + 15 = 32");
  await expect(visitor.panel).toContainText("就有一个解：□1 = 17");
});
