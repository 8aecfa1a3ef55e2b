import type { Page } from "@playwright/test";
import { inflateSync } from "node:zlib";
import { audit, expect, test } from "./visitor";

const FILES = ["manual.html", "manual.zh.html"];

const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true });
const heading = (page: Page, name: string) => page.getByRole("heading", { name, exact: true });

async function inNewTab(page: Page, name: string) {
  const [opened] = await Promise.all([page.context().waitForEvent("page"), link(page, name).click()]);
  return opened;
}

test("the manual is fetched when asked for, in the page's language and theme", async ({ visitor, page }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await visitor.arrive();
  expect(fetched.filter((url) => url.includes("manual"))).toEqual([]);

  const english = await inNewTab(page, "Manual");
  await expect(heading(english, "Standard kinds")).toBeVisible();
  await expect(english.locator("html")).toHaveAttribute("data-theme", "light");

  await page.bringToFront();
  await page.getByRole("button", { name: "Dark" }).click();
  await expect(english.locator("html")).toHaveAttribute("data-theme", "dark");
  await visitor.button("中文").click();
  const chinese = await inNewTab(page, "完整的写法见手册");
  await expect(heading(chinese, "题目语言")).toBeInViewport();
  await expect(chinese.locator("html")).toHaveAttribute("data-theme", "dark");
  await audit(chinese);
});

test("the keyboard changes the manual's language, and keeps the place", async ({ visitor, page }) => {
  await page.goto(`${visitor.site}manual.html`);
  await link(page, "Maps").press("Enter");
  await link(page, "中文").press("Enter");
  await expect(heading(page, "示意图")).toBeInViewport();
  await heading(page, "竖式").evaluate((element) => element.scrollIntoView());
  await link(page, "English").press("Enter");
  await expect(heading(page, "Column arithmetic")).toBeInViewport();
});

for (const file of FILES) {
  test(`each link of ${file} leads somewhere, and each example's holds its text`, async ({
    visitor,
    page,
  }) => {
    await page.goto(visitor.site + file);
    const ids = await page.locator("[id]").evaluateAll((all) => all.map(({ id }) => `#${id}`));
    expect(new Set(ids).size).toBe(ids.length);
    const links = await page
      .locator("a:not(.example a, [href^='https:'])")
      .evaluateAll((all) => all.map((it) => it.getAttribute("href") ?? ""));
    expect(links.filter((href) => ![...ids, ...FILES, "./"].includes(href))).toEqual([]);
    expect(links).toEqual(expect.arrayContaining(["#reference-arrays", "#teaching-setting-puzzles"]));

    const examples = await page
      .locator(".example")
      .evaluateAll((all) =>
        all.map((it) => ({ shown: it.querySelector("pre")?.textContent, hash: it.querySelector("a")?.hash })),
      );
    expect(examples.length).toBeGreaterThan(20);
    for (const { shown, hash = "" } of examples) {
      const packed = Buffer.from(hash.slice("#v1.".length), "base64url");
      expect(JSON.parse(inflateSync(packed).toString())).toEqual({ text: shown?.trimEnd() });
    }
  });
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 560 }, hasTouch: true });
  test.skip(({ browserName }) => browserName === "firefox", "Its driver sends no events for a tap.");

  test("the manual fits, and a tap opens its example", async ({ visitor, page }) => {
    await page.goto(`${visitor.site}manual.html#limits`);
    await audit(page);
    await link(page, "Contents").tap();
    await page.getByRole("navigation").getByRole("link", { name: "Clues" }).tap();
    await expect(heading(page, "Clues")).toBeInViewport();
    await page.locator(".example", { hasText: "title KenKen" }).getByRole("link").tap();
    await expect(visitor.title).toHaveText("KenKen");
    await visitor.sees("1", "Unique");
  });
});

test("each snippet of the guide makes a puzzle that has a solution", async ({ visitor, page }) => {
  await visitor.arrive();
  const snippets = await page.locator(".guide dt").allTextContents();
  const ownFigure = snippets.find((snippet) => snippet.startsWith("figure:"));
  expect(ownFigure).toBeDefined();
  for (const [index, snippet] of snippets.entries()) {
    const hasCells = /^(grid|figure|signs|[A-Z□])/.test(snippet);
    const figure = snippet.startsWith("lines") ? ownFigure : "grid 4";
    await visitor.write(`title ${index}\n${hasCells ? "" : figure}\n${snippet}`);
    await expect(visitor.title).toHaveText(String(index));
    await expect(visitor.verdict).toHaveText(/Unique|Several/);
  }
});
