// A Chinese phone, in the dark.

import type { Page } from "@playwright/test";
import { areTogether, audit, expect, KEEN, MAGIC, test } from "./visitor";

test.use({
  locale: "zh-CN",
  colorScheme: "dark",
  viewport: { width: 360, height: 720 },
  hasTouch: true,
  isMobile: true,
});

/** The English words in the page's text and labels, apart from code and the product's name. */
async function englishIn(page: Page) {
  await expect(page.locator('.pending[data-state="working"], .belated')).toHaveCount(0);
  return page.evaluate(() => {
    const copy = document.body.cloneNode(true) as HTMLElement;
    for (const part of copy.querySelectorAll('code, svg, .editor, .name, [lang="en"]')) part.remove();
    const labels = ["aria-label", "title", "placeholder"].flatMap((name) =>
      Array.from(copy.querySelectorAll(`[${name}]`), (it) => it.getAttribute(name)),
    );
    return (
      [copy.textContent, ...labels]
        .join(" ")
        .match(/[A-Za-z][a-z]{2,}/g)
        ?.filter((word) => word !== "Ctrl") ?? []
    );
  });
}

test("the page follows the browser, fits, and is filled in by touch", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.sees("7,040", "多解");
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hans");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await visitor.cell("第 1 行第 1 列").tap();
  await visitor.button("16").tap();
  await visitor.sees("416", "多解");
  for (const tab of ["规则", "所有解", "练习卷"]) {
    await visitor.tab(tab);
    await audit(page);
  }

  await visitor.button("题库").tap();
  const titles = await page.locator("[data-example] .caption, dialog h3").allTextContents();
  expect(titles.filter((title) => /[a-z]/.test(title))).toEqual([]);
  await visitor.button("关闭").tap();

  await visitor.button("English").tap();
  await visitor.button("Dark colours").tap();
  await page.reload();
  await visitor.sees("416", "Several");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "light");
  await audit(page);
});

test("a sudoku is played on the pad, with its hints and clashes beside it", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.pick("easy-sudoku");
  const pad = page.getByRole("group", { name: "数字键盘" });
  await visitor.cell("第 1 行第 3 列").tap();
  await pad.getByRole("button", { name: "5" }).tap();
  await expect(visitor.remark).toHaveText("5 重复了。");
  await areTogether(visitor.figure, visitor.remark);
  await pad.getByRole("button", { name: "4" }).tap();

  await visitor.button("提示").tap();
  await expect(visitor.figure.locator(".sought")).toHaveCount(1);
  await areTogether(visitor.figure, visitor.remark);
  await areTogether(visitor.figure, pad);
  expect(await englishIn(page)).toEqual([]);
  await audit(page);
});

test("a step, a dead end and a mistake are each in view with the figure, and in Chinese", async ({
  visitor,
  page,
}) => {
  await visitor.arrive();
  await visitor.pick("easy-sudoku");
  await visitor.button("出题").tap();
  await visitor.tab("讲解");
  await visitor.button("完整讲解").tap();
  await visitor.button("下一步").tap();
  await areTogether(visitor.figure, page.locator('[aria-current="step"]'));
  await areTogether(visitor.figure, visitor.button("下一步"));
  expect(await englishIn(page)).toEqual([]);

  await visitor.pick("grid-fill");
  await visitor.tab("搜索过程");
  await visitor.button("下一步").tap();
  while (!(await page.locator('[data-move="cut"]').isVisible())) await visitor.button("下一步").tap();
  await expect(page.locator(".move")).toContainText("0 和 1 挨在一起");
  await areTogether(visitor.figure, page.locator(".move"));
  expect(await englishIn(page)).toEqual([]);

  await visitor.open(MAGIC(3), { "board[1, 1]": "5" });
  await visitor.button("为什么？").tap();
  await areTogether(visitor.figure, page.locator('[aria-current="step"]'));
  expect(await englishIn(page)).toEqual([]);

  await visitor.tab("规则");
  await visitor.write("grid 3; same(sums(colums))");
  await expect(page.locator(".fault")).toContainText("没有声明");
  await expect(page.locator(".fault")).toBeInViewport();
  expect(await englishIn(page)).toEqual([]);
});

test("an imported puzzle has its title, rules and hints in Chinese", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.paste(page.locator("body"), KEEN);
  await expect(visitor.title).toHaveText("算独");
  await visitor.button("做题").tap();
  await visitor.button("提示").tap();
  await areTogether(visitor.figure, visitor.remark);
  await expect(page.locator(".instructions")).toContainText("框");
  await expect(page.locator("code")).toHaveCount(0);
  expect(await englishIn(page)).toEqual([]);
});
