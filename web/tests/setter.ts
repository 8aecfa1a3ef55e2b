// Points at cells as a setter would. A path is written as `r1c1 r1c2`.

import type { Locator, Page } from "@playwright/test";
import { expect, type Visitor } from "./visitor";

export const SMALL_SUDOKU =
  "numbers 1..4 repeat\ngrid 4\nfor house in rows + columns + boxes(2, 2): distinct(house)\n# my clues\n";

export class Setter {
  readonly page: Page;
  readonly bar: Locator;
  readonly kind: Locator;
  readonly label: Locator;

  /** `rules` are those before any clue is drawn. */
  constructor(
    visitor: Visitor,
    readonly rules = SMALL_SUDOKU,
  ) {
    this.page = visitor.page;
    this.bar = this.page.locator(".selection-bar");
    this.kind = this.bar.getByRole("combobox");
    this.label = this.bar.getByRole("textbox");
  }

  private async middleOf(cell: string) {
    const name = cell.replace(/r(\d+)c(\d+)/, "board[$1, $2]");
    await expect(this.page.locator(".fields input").first()).toBeVisible();
    // The picture may be replaced at any time, so the cell is found and measured in one go.
    return this.page.locator(".figure").evaluate((figure, selector) => {
      const { x, y, width, height } =
        figure.querySelector(selector)?.getBoundingClientRect() ?? new DOMRect();
      return { x: x + width / 2, y: y + height / 2, height };
    }, `[data-name="${name}"] > .shape`);
  }

  async drag(path: string) {
    for (const [at, cell] of path.split(" ").entries()) {
      const { x, y } = await this.middleOf(cell);
      await this.page.mouse.move(x, y);
      if (at === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  async doubleClick(cell: string) {
    const { x, y } = await this.middleOf(cell);
    await this.page.mouse.dblclick(x, y);
    // Firefox's driver sends two single clicks.
    if (this.page.context().browser()?.browserType().name() === "chromium") return;
    await this.page.locator(".stage").dispatchEvent("dblclick", { clientX: x, clientY: y });
  }

  async clickAbove(cell: string) {
    await expect(this.bar).toHaveCount(0);
    const { x, y, height } = await this.middleOf(cell);
    await this.page.mouse.click(x, y - 0.6 * height);
  }

  async swipe(path: string) {
    const browser = await this.page.context().newCDPSession(this.page);
    const points = await Promise.all(path.split(" ").map((cell) => this.middleOf(cell)));
    for (const [at, { x, y }] of points.entries()) {
      const type = at === 0 ? "touchStart" : "touchMove";
      // A slow finger, which sets nothing gliding.
      await browser.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: [{ x, y }],
        timestamp: Date.now() / 1000 + at,
      });
    }
    await browser.send("Input.dispatchTouchEvent", {
      type: "touchEnd",
      touchPoints: [],
      timestamp: Date.now() / 1000 + points.length,
    });
  }

  /** Draws a clue, and waits until the figure has it. */
  async draw(path: string, kind: string, label = "") {
    await this.drag(path);
    await this.kind.selectOption(kind);
    if (label) await this.label.fill(label);
    await this.bar.getByRole("button", { name: "Add" }).click();
    await expect.poll(() => this.text()).toContain(`${kind}(`);
    await expect(this.page.locator(".count")).toBeVisible();
  }

  async press(keys: string) {
    for (const key of keys.split(" ")) await this.page.keyboard.press(key);
  }

  /** What an input method sends to the field that has the focus, up to the Enter that ends its text. */
  async compose(text: string) {
    await this.page.locator("input:focus").evaluate((field: HTMLInputElement, data) => {
      const composing = { bubbles: true, isComposing: true };
      field.dispatchEvent(new CompositionEvent("compositionstart", composing));
      field.dispatchEvent(new KeyboardEvent("keydown", { ...composing, key: "Process" }));
      field.value += data;
      field.dispatchEvent(
        new InputEvent("input", { ...composing, data, inputType: "insertCompositionText" }),
      );
      field.dispatchEvent(new KeyboardEvent("keydown", { ...composing, key: "Enter" }));
      field.dispatchEvent(new CompositionEvent("compositionend", { ...composing, data }));
    }, text);
  }

  private text() {
    return this.page.evaluate(
      () =>
        (JSON.parse(sessionStorage.getItem("loshu.v1.work") ?? "") as { source: { text: string } }).source
          .text,
    );
  }

  /** The rules, with just these lines after them. */
  async seesRules(...lines: string[]) {
    await expect.poll(async () => (await this.text()).trim()).toBe(this.rules + lines.join("\n"));
  }
}
