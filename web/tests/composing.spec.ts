// Typing through a Chinese input method, with the browser's own composition events.

import type { Page } from "@playwright/test";
import { expect, MAGIC, test } from "./visitor";

test.use({ locale: "zh-CN" });

// After a pause, a digit would start a new number.
test.beforeEach(({ page }) => page.clock.setFixedTime(0));

/** Types `keys` into the input method one by one, and then takes `chosen`, or cancels if that is empty. */
async function compose(page: Page, keys: string, chosen: string, meanwhile?: () => Promise<void>) {
  const browser = await page.context().newCDPSession(page);
  const show = (text: string) =>
    browser.send("Input.imeSetComposition", { text, selectionStart: text.length, selectionEnd: text.length });
  for (let typed = 1; typed <= keys.length; typed++) await show(keys.slice(0, typed));
  await meanwhile?.();
  if (chosen) await browser.send("Input.insertText", { text: chosen });
  else await show("");
  await browser.detach();
}

test("cells take composed and full-width numbers once each", async ({ visitor, page }) => {
  await visitor.open(MAGIC(4));
  await visitor.cell("第 1 行第 1 列").click();
  await compose(page, "1", "１");
  // The page is drawn anew in the middle of this one.
  await compose(page, "6", "６", () => expect(visitor.count).toHaveText("416"));
  await compose(page, "ni", "");
  await expect(visitor.cell("第 1 行第 1 列")).toHaveValue("16");
  await page.keyboard.insertText("\u3000");
  await compose(page, "3 2", "３\u3000２");
  await compose(page, "ni", "你");
  await visitor.seesInFigure("16 3 2 13 ? ? ? ? ? ? ? ? ? ? ? ?");

  await visitor.open("row 5");
  await visitor.cell("第 1 格").click();
  await compose(page, "53.4", "５３。４");
  // As Firefox reports the same composition once more.
  await visitor.cell("第 5 格").evaluate((field) => {
    field.dispatchEvent(
      new InputEvent("input", { bubbles: true, inputType: "insertCompositionText", data: "４" }),
    );
  });
  await compose(page, "1", "１");
  await visitor.seesInFigure("5 3 ? 4 1");
});

test("signs and negative numbers may be full-width, in Play too", async ({ visitor, page }) => {
  await visitor.open("signs +, -, ×, ÷\n8 ○ 4 ○ 2 ○ 1 ○ 3 = 2");
  await visitor.cell("第 1 个符号").click();
  await compose(page, "/*+-", "、＊＋－");
  await visitor.seesInFigure("÷ × + −");

  await visitor.play("numbers -2..12\nrow 2");
  await visitor.cell("第 1 格").click();
  await compose(page, "-", "－");
  await compose(page, "2", "２");
  await visitor.cell("第 2 格").click();
  await compose(page, "12", "１２");
  await visitor.seesInFigure("−2 12");
});

test("constants and the tools' fields take what is composed", async ({ visitor, page }) => {
  const retype = async (name: string, keys: string, chosen: string) => {
    await page.getByLabel(name, { exact: true }).selectText();
    await compose(page, keys, chosen);
    await page.keyboard.press("Enter");
  };
  await visitor.open("let n = 2\nlet low = 1\nlet more = [7, 8]\nnumbers low..2, more\nrow n");
  await retype("大小 n", "3", "３");
  await retype("low", "-1", "－１");
  await retype("more", "5,6,9", "５，６、９");
  await expect(visitor.editor).toContainText("let n = 3let low = -1let more = [5, 6, 9]");
  await visitor.sees("210", "多解");

  await visitor.tab("所有解");
  await retype("跳到", "99", "９９");
  await expect(visitor.button("第 99 个解")).toHaveAttribute("aria-pressed", "true");

  await visitor.open(MAGIC(3));
  await visitor.tab("练习卷");
  await retype("题数", "2", "２");
  await visitor.button("生成练习卷").click();
  await retype("标题", "zuoye", "作业");
  await page.reload();
  await expect(page.getByRole("spinbutton", { name: "题数" })).toHaveValue("2");
  await expect(page.getByLabel("标题")).toHaveValue("作业");
});

test("a clue's label is composed over the selected cells", async ({ visitor, page }) => {
  await visitor.open(MAGIC(3));
  await visitor.cell("第 1 行第 1 列").click();
  await page.keyboard.press("Shift+ArrowRight");
  await expect(page.locator(".bar-clue select")).toContainText("虚线框");
  await compose(page, "1", "１");
  await compose(page, "3", "３");
  await page.keyboard.press("Enter");
  await expect(visitor.editor).toContainText("cage([r1c1, r1c2], 13)");
});

test("the editor keeps a composition while the page marks it as a mistake", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.editor.press("ControlOrMeta+a");
  await compose(page, "hao", "好", () => expect(page.locator(".fault")).toBeVisible());
  await compose(page, "+", "＋");
  await compose(page, "xx", "");
  await compose(page, "hao", "好");
  await compose(page, "=", "＝");
  await compose(page, "8", "８");
  await expect(visitor.editor).toHaveText("好＋好＝８");
  await visitor.sees("1", "唯一解");
});
