import type { Locator, Page } from "@playwright/test";
import { audit, expect, test } from "./visitor";

async function tabTo(page: Page, target: Locator, key = "Tab") {
  for (let presses = 0; presses < 80; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press(key);
  }
  await expect(target).toBeFocused();
}

test("the keyboard alone picks a puzzle, fills it and asks for a hint", async ({ visitor, page }) => {
  await visitor.arrive();
  await tabTo(page, visitor.button("Gallery"));
  await page.keyboard.press("Enter");
  await tabTo(page, page.locator('[data-example="magic"]'));
  await page.keyboard.press("Enter");
  await expect(visitor.button("Gallery")).toBeFocused();
  await visitor.sees("7,040", "Several");

  await tabTo(page, visitor.cell("Row 1, column 1"));
  await page.keyboard.type("16 3 2");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.type("11");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("5");
  await visitor.seesInFigure("16 3 2 13 5 ? 11 ? ? ? ? ? ? ? ? ?");

  // The editor does not trap the focus.
  await tabTo(page, visitor.button("Save as a file"));
  await tabTo(page, page.getByRole("tab", { name: "Rules" }), "Shift+Tab");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await tabTo(page, visitor.button("Give me a hint"));
  await page.keyboard.press("Enter");
  await expect(visitor.figure.locator(".lit, .sought").first()).toBeVisible();
});

test("every tool is labelled and legible", async ({ visitor, page }) => {
  await visitor.arrive();
  await visitor.pick("nine-palaces");
  await visitor.button("Hint").click();
  await expect(visitor.remark).toBeVisible();
  await audit(page);
  await visitor.button("Make").click();
  await visitor.sees("1", "Unique");
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    if ((await tab.innerText()) === "Explain") await visitor.button("Explain it all").click();
    await audit(page);
  }
  await visitor.button("Gallery").click();
  await audit(page);
});
