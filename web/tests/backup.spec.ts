import type { Page } from "@playwright/test";
import { audit, expect, test } from "./visitor";

const puzzle = (title: string, changed = 1) => ({ source: { text: `title ${title}\nrow 2` }, changed });
const backupOf = (records: unknown, loshuBackup = 1) => JSON.stringify({ loshuBackup, records });

async function choose(page: Page, press: () => Promise<void>, content: string) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press()]);
  await chooser.setFiles({ name: "b.json", mimeType: "application/json", buffer: Buffer.from(content) });
}

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 560 } });

  for (const way of ["mouse", "touch", "keyboard"] as const) {
    test(`a backup is restored in a new browser and saved again, by ${way}`, async ({ visitor, page }) => {
      const press = (name: string) => {
        const button = visitor.button(name);
        if (way === "keyboard") return button.press("Enter");
        return way === "touch" ? button.tap() : button.click();
      };
      await visitor.arrive();
      await press("Gallery");
      await choose(page, () => press("Restore a backup"), backupOf({ "puzzle.1": puzzle("Mine") }));
      await expect(page.getByRole("alert")).toContainText("1 puzzle back");
      if (way === "touch") await audit(page);
      await press("Show them");
      await expect(page.locator(".own .caption")).toHaveText(["Mine"]);

      const [download] = await Promise.all([page.waitForEvent("download"), press("Save a backup")]);
      expect(download.suggestedFilename()).toMatch(/^loshu-backup-\d{4}-\d\d-\d\d\.json$/);
    });
  }
});

test("a bad, empty or foreign file says what it is, and changes nothing", async ({ visitor, page }) => {
  const whole = backupOf({ "puzzle.1": puzzle("Mine") });
  const files: [string | Buffer, string][] = [
    [whole.slice(0, -9), "damaged"],
    [backupOf({ "puzzle.1": puzzle("Mine") }, 2), "later version"],
    [backupOf("none"), "damaged"],
    [backupOf({ "puzzle.1": { source: 7 }, settings: { language: "zh" } }), "holds no puzzles"],
    ['{"bookmarks": []}', "not a puzzle, a board or a backup"],
    ["", "empty"],
    [Buffer.from("89504e470d0a1a0a", "hex"), "not a puzzle, a board or a backup"],
  ];
  await visitor.arrive();
  for (const [content, words] of files) {
    await visitor.openFile("file.json", content);
    await expect(page.getByRole("alert")).toContainText(words);
  }
  await visitor.sees("7,040", "Several");
  await expect(await visitor.shelf()).toHaveCount(0);
});

test("of a backup that is too large for the browser, the latest puzzles come back", async ({
  visitor,
  page,
}) => {
  const drop = (content: string, padding: number) =>
    page.evaluate(
      ([text, spaces]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text, " ".repeat(spaces)], "b.json"));
        document.body.dispatchEvent(new DragEvent("drop", { bubbles: true, cancelable: true, dataTransfer }));
      },
      [content, padding] as const,
    );
  const large = (number: number) => ({ ...puzzle(`No ${number}`, number), sheetRules: "x".repeat(900_000) });
  const records = Object.fromEntries([1, 2, 3, 4, 5, 6, 7].map((it) => [`puzzle.${it}`, large(it)]));
  await visitor.arrive();
  await drop(backupOf({}), 50_000_000);
  await expect(page.getByRole("alert")).toContainText("larger than a backup may be");
  await drop(backupOf(records), 0);
  await expect(page.getByRole("alert")).toContainText("no room for 2 more");
  await expect(await visitor.shelf()).toHaveText(["No 7", "No 6", "No 5", "No 4", "No 3"]);
});
