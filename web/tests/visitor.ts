// Drives the page as a visitor would. Every test also fails on a script error or a request to another site.

import { AxeBuilder } from "@axe-core/playwright";
import { test as base, type Download, expect, type Locator, type Page } from "@playwright/test";
import { text } from "node:stream/consumers";
import { deflateSync } from "node:zlib";
import { serve } from "../tools/serve.js";

export { expect };

export const MAGIC = (order: number) => `grid ${order}\nsame(sums(rows, columns, diagonals))`;

export const SUDOKU = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
export const SUDOKU_RULES =
  "numbers 1..9 repeat\ngrid 9\nfor house in rows + columns + boxes(3, 3): distinct(house)";
export const GAME_OF_24 = (cards: string) =>
  `numbers ${cards}\nsigns +, -, ×, ÷\nany brackets\n□ ○ □ ○ □ ○ □ = 24`;
export const KEEN = "4:aa_a__a__a_a__a_a,s1a5d2a7s2d2m6m4";
export const spaced = (board: string) => Array.from(board.replaceAll(".", "?")).join(" ");

/** A link's fragment, written from the format in docs/web.md. */
export const fragment = (content: unknown) =>
  `#v1.${deflateSync(JSON.stringify(content)).toString("base64url")}`;

/** The numbers in a picture, in the order in which it draws them, with `?` for an empty cell. */
export async function numbersIn(picture: Locator) {
  return (await picture.locator(".cell .value").allTextContents()).map((value) => value || "?").join(" ");
}

export class Visitor {
  readonly answer: Locator;
  readonly count: Locator;
  readonly verdict: Locator;
  readonly figure: Locator;
  readonly editor: Locator;
  readonly panel: Locator;
  readonly title: Locator;
  readonly remark: Locator;

  constructor(
    readonly page: Page,
    readonly site: string,
  ) {
    this.answer = page.locator(".answer");
    this.count = page.locator(".count strong");
    this.verdict = page.locator(".verdict");
    this.figure = page.locator(".figure");
    this.editor = page.locator(".cm-content");
    this.panel = page.getByRole("tabpanel");
    this.title = page.getByRole("heading", { level: 1 });
    this.remark = page.locator(".remark");
  }

  async arrive(hash = "") {
    await this.page.goto(this.site + hash);
    await expect(this.page.locator(".workbench")).toBeVisible();
  }

  async open(text: string, givens = {}) {
    await this.arrive(fragment({ text, givens }));
    await expect(this.page).toHaveURL(this.site);
  }

  async play(text: string, givens = {}) {
    await this.arrive(fragment({ text, givens, play: true }));
    await expect(this.page.locator(".playing .fields input").first()).toBeVisible();
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  cell(name: string) {
    return this.page.getByRole("textbox", { name, exact: true });
  }

  at(row: number, column: number) {
    return this.cell(`Row ${row}, column ${column}`);
  }

  async type(cell: Locator, keys: string) {
    await cell.click();
    await this.page.keyboard.type(keys);
  }

  async paste(target: Locator, pasted: string) {
    await target.evaluate((element, data) => {
      const event = new ClipboardEvent("paste", { bubbles: true, cancelable: true });
      // Firefox ignores the data that is given to the constructor.
      Object.defineProperty(event, "clipboardData", { value: { getData: () => data } });
      element.dispatchEvent(event);
    }, pasted);
  }

  async openFile(name: string, content: string | Buffer) {
    await this.page.locator("header .primary").click();
    const file = { name, mimeType: "text/plain", buffer: Buffer.from(content) };
    await this.page.locator("[type=file]").setInputFiles(file);
  }

  /** Another tab of the same browser. */
  async inNewTab() {
    return new Visitor(await this.page.context().newPage(), this.site);
  }

  async pick(example: string) {
    await this.page.locator("header .primary").click();
    await this.page.locator(`[data-example="${example}"]`).click();
    await expect(this.page.getByRole("dialog")).toHaveCount(0);
  }

  /** Picks a puzzle that opens in play, and turns to its making. */
  async pickToMake(example: string) {
    await this.pick(example);
    await this.button("Make").click();
  }

  /** The captions of the visitor's own puzzles, latest first. It leaves the gallery open. */
  async shelf() {
    await this.button("Gallery").click();
    return this.page.locator(".own .caption");
  }

  /** The indices of the cells that have this class. */
  async seesMarked(mark: "wrong" | "lit" | "sought", cells: number[]) {
    const marked = () =>
      this.figure.locator(`.cell.${mark}`).evaluateAll((all) => all.map((it) => Number(it.dataset.cell)));
    await expect.poll(marked).toEqual(cells);
  }

  async tab(name: string) {
    await this.page.getByRole("tab", { name }).click();
  }

  async write(text: string) {
    await this.editor.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  async sees(count: string, verdict: string) {
    await expect(this.count).toHaveText(count);
    await expect(this.verdict).toHaveText(verdict);
  }

  async seesInFigure(numbers: string) {
    await expect.poll(() => numbersIn(this.figure), { intervals: [50] }).toBe(numbers);
  }

  /** Asks for a hint and walks to its end. Returns the reasons on the way. */
  async hearHint() {
    const [next, fillIn] = [this.button("Next reason"), this.button("Fill it in")];
    const reasons: string[] = [];
    await this.button("Hint").click();
    for (;;) {
      await expect(next.or(fillIn)).toBeVisible();
      reasons.push(await this.remark.locator("p").innerText());
      if (await fillIn.isVisible()) return reasons;
      await next.click();
    }
  }

  /** Returns all the reasons. */
  async finishByHints() {
    const reasons: string[] = [];
    for (;;) {
      reasons.push(...(await this.hearHint()));
      await this.button("Fill it in").click();
      await expect(this.page.locator(".reason, .remarks .pending")).toHaveCount(0);
      if (await this.page.locator(".finish").isVisible()) return reasons;
    }
  }

  async saves(button: string): Promise<[Download, string]> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(button).click()]);
    return [download, await text(await download.createReadStream())];
  }
}

/** Both are wholly on the screen, and neither covers the other. */
export async function areTogether(figure: Locator, words: Locator) {
  await expect(figure).toBeInViewport({ ratio: 0.99 });
  await expect(words).toBeInViewport({ ratio: 0.99 });
  const [one, other] = [await figure.boundingBox(), await words.boundingBox()];
  if (!one || !other) throw new Error("not drawn");
  const overlapAcross = Math.min(one.x + one.width, other.x + other.width) - Math.max(one.x, other.x);
  const overlapDown = Math.min(one.y + one.height, other.y + other.height) - Math.max(one.y, other.y);
  expect(Math.min(overlapAcross, overlapDown)).toBeLessThanOrEqual(1);
}

/** No fault that axe can find, and nothing wider than the screen. */
export async function audit(page: Page) {
  await expect(page.locator('.pending[data-state="working"], .belated')).toHaveCount(0);
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().options({ iframes: false }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html ?? ""}`)).toEqual([]);
  // Firefox takes its scroll bar off the width.
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width).toBeLessThanOrEqual(page.viewportSize()?.width ?? 0);
}

export const test = base.extend<{ visitor: Visitor }, { site: string }>({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await serve();
      await use(server.url);
      server.close();
    },
    { scope: "worker" },
  ],
  visitor: async ({ context, page, site }, use) => {
    const problems: string[] = [];
    context.on("weberror", (error) => problems.push(error.error().message));
    context.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) problems.push(message.text());
    });
    context.on("request", (request) => {
      if (!request.url().startsWith(site) && !request.url().startsWith("blob:")) problems.push(request.url());
    });
    await use(new Visitor(page, site));
    expect(problems).toEqual([]);
  },
});
