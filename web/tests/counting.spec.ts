import { readFileSync } from "node:fs";
import { expect, MAGIC, test } from "./visitor";

const QUEENS = (n: number) =>
  `row ${n}\ndistinct([board[i] + i for i in 1..${n}])\ndistinct([board[i] - i for i in 1..${n}])`;

/** Runs in the page. Its first, brief count then stops unfinished on any machine. */
function endBriefCounts() {
  const Plain = Worker;
  globalThis.Worker = class extends Plain {
    override postMessage(message: { question?: { topic: string } }) {
      const data = { reply: { state: "stopped" } };
      if (message.question?.topic === "count")
        setTimeout(() => this.dispatchEvent(new MessageEvent("message", { data })));
      else super.postMessage(message);
    }
  };
}

test("every puzzle in the gallery has a picture, and the answer that its text states", async ({
  visitor,
  page,
}) => {
  test.slow();
  await visitor.arrive();
  await visitor.button("Gallery").click();
  const cards = page.locator("[data-example]");
  const names = await cards.evaluateAll((all) => all.map((card) => card.dataset.example ?? ""));
  expect(names.length).toBeGreaterThan(30);
  await expect(cards.locator("svg.loshu")).toHaveCount(names.length);
  await page.keyboard.press("Escape");

  for (const name of names) {
    await visitor.pickToMake(name);
    const text = await visitor.editor.innerText();
    const [, count] = /^# (\d+) solutions?$/m.exec(text) ?? [];
    const [best] = /Best value: \d+/.exec(text) ?? [];
    if (best) await expect(visitor.answer, name).toContainText(best);
    if (!count) continue;
    await expect(visitor.count.or(visitor.button("Count them all"))).toBeVisible();
    if (!(await visitor.count.isVisible())) await visitor.button("Count them all").click();
    await expect(visitor.count, name).toHaveText(BigInt(count).toLocaleString("en"));
  }
});

test("a count keeps all its digits, and tells classes from single solutions", async ({ visitor }) => {
  await visitor.open("row 25");
  await visitor.sees("15,511,210,043,330,985,984,000,000", "Several");
  await visitor.pick("magic-classes");
  await visitor.sees("880", "Several");
  await expect(visitor.answer).toContainText("7,040 in all");
});

test("a link to an endless count stops by itself, and Stop leaves no answer", async ({ visitor, page }) => {
  await visitor.open(MAGIC(6));
  await expect(visitor.answer).toContainText("The count is not finished");

  await visitor.button("Count them all").dblclick();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await visitor.answer.getByRole("button", { name: "Stop" }).click();
  await expect(visitor.answer).toContainText("Stopped before the answer was known");
  await expect(visitor.count).toHaveCount(0);

  // Changing the puzzle ends a count too.
  await visitor.button("Carry on counting").click();
  await visitor.write(MAGIC(3));
  await visitor.sees("8", "Several");
  await expect(page.getByRole("progressbar")).toHaveCount(0);
});

test("shards add up to the exact count, across Stop and reloads", async ({ visitor, page }) => {
  await page.addInitScript(endBriefCounts);
  await page.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 }));
  await visitor.open(QUEENS(15));
  await visitor.button("Count them all").click();
  await expect(visitor.answer).toContainText("on 3 cores");

  // Stop is pressed from inside the page, as soon as a shard is in, so that it cannot come too late.
  await page.waitForFunction(() => {
    const isUnderWay = Object.keys(localStorage).some((key) => key.startsWith("loshu.v1.count."));
    if (isUnderWay) document.querySelector<HTMLElement>(".long-count button")?.click();
    return isUnderWay;
  });
  await expect(visitor.answer).toContainText("Stopped before the answer was known");
  await expect(visitor.count).toHaveCount(0);

  await page.reload();
  await visitor.button("Carry on counting").click();
  // OEIS A000170.
  await visitor.sees("2,279,184", "Several");
  await page.reload();
  await visitor.sees("2,279,184", "Several");

  // The result outlasts another long count, and a comment.
  await visitor.write(QUEENS(13));
  await visitor.button("Count them all").click();
  await visitor.sees("73,712", "Several");
  await visitor.write(`title Queens\n${QUEENS(15)}  # and a comment`);
  await visitor.sees("2,279,184", "Several");
});

/** Runs in the page. Its workers are given no shard until the test calls `release`. */
function holdShards() {
  const Plain = Worker;
  const released = new Promise((release) => Object.assign(globalThis, { release }));
  globalThis.Worker = class extends Plain {
    override postMessage(message: { question?: { topic: string } }) {
      if (message.question?.topic === "shard") void released.then(() => super.postMessage(message));
      else super.postMessage(message);
    }
  };
}

test("a total is not overwritten by another tab that is still counting", async ({
  visitor,
  page,
  context,
}) => {
  await context.addInitScript(endBriefCounts);
  await visitor.open(QUEENS(11));
  const [counting, idle] = await Promise.all([visitor.inNewTab(), visitor.inNewTab()]);
  await counting.page.addInitScript(holdShards);
  await counting.arrive();
  await counting.button("Count them all").click();
  await idle.arrive();
  await expect(idle.button("Count them all")).toBeVisible();

  await visitor.button("Count them all").click();
  await visitor.sees("2,680", "Several");
  await counting.page.evaluate("release()");
  await counting.sees("2,680", "Several");
  await idle.button("Count them all").click();
  await idle.sees("2,680", "Several");
  const keys = await page.evaluate(() => Object.keys(localStorage));
  expect(keys.filter((key) => key.includes(".count"))).toEqual([]);
  await page.reload();
  await visitor.sees("2,680", "Several");
});

test("an earlier release's total stands, unless its text has since changed its meaning", async ({
  visitor,
  page,
}) => {
  // `columns[1]` was the right-hand column.
  const revised = "grid:\n  - ?\n  ? ?\nsum(columns[1]) = 4";
  await page.addInitScript(endBriefCounts);
  await page.addInitScript(
    (totals) => {
      for (const [at, [text, total]] of totals.entries()) {
        const record = { source: { text, givens: {} }, total, classes: null };
        localStorage.setItem(`loshu.v1.count.${at}`, JSON.stringify(record));
      }
    },
    [
      [QUEENS(9), "352"],
      [revised, "2"],
    ],
  );
  await visitor.open(QUEENS(9));
  await visitor.sees("352", "Several");
  await visitor.open(revised);
  await visitor.button("Count them all").click();
  await visitor.sees("0", "No solution");
});

for (const store of ["localStorage", "sessionStorage"] as const) {
  test(`a count that the first release left in ${store} is carried on`, async ({ visitor, page }) => {
    const [first, , third] = readFileSync("../tests/long_counts/stored/cells-v1.jsonl", "utf8").split("\n");
    const ledger = { source: { text: QUEENS(9), givens: {} }, split: first, shards: [first, null, third] };
    await page.addInitScript(endBriefCounts);
    await page.addInitScript(([name, json]) => window[name].setItem("loshu.v1.count", json), [
      store,
      JSON.stringify(ledger),
    ] as const);
    await visitor.open(QUEENS(9));
    await expect(visitor.answer).toContainText("At least");
    await visitor.button("Carry on counting").click();
    await visitor.sees("352", "Several");
  });
}

test("the old answer goes as soon as the puzzle changes", async ({ visitor, page }) => {
  await visitor.open(MAGIC(3));
  await visitor.sees("8", "Several");
  const shown = await visitor.cell("Row 1, column 1").evaluate(async (field: HTMLInputElement) => {
    field.dispatchEvent(new InputEvent("input", { data: "5" }));
    // No worker can have replied yet.
    await Promise.resolve();
    return document.querySelectorAll(".count, [data-verdict], .figure .choices").length;
  });
  expect(shown).toBe(0);
  await visitor.sees("0", "No solution");
  await expect(page.locator(".figure .choices")).toHaveCount(0);
});

test("an answer says what it leaves out, and leads to its explanation", async ({ visitor, page }) => {
  await visitor.open(MAGIC(3), { "board[1, 2]": "7" });
  await visitor.button("Solution").click();
  await expect(page.locator(".cell-help")).toContainText("one of several");
  await visitor.button("Why?").click();
  await expect(page.locator(".steps")).toContainText(/solutions/);

  await visitor.open(`${MAGIC(3)}\nup to rotation, reflection`);
  await visitor.sees("1", "Unique up to symmetry");
  await visitor.tab("Explain");
  await visitor.button("Give me a hint").click();
  await expect(visitor.panel).toContainText("symmetric");
});
