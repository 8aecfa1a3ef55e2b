// For bench/suites/browser.py: `node tools/stopwatch.js TEXT WORKERS RUNS LIMIT_SECONDS [SUM CELL…]`.
// Each run opens the puzzle in a page that has just loaded, and times it until the count and the verdict
// are drawn. If the page offers to count on all cores, the time runs from pressing that button.
// With a sum and cells (from 0), it then draws that cage, and times from Enter until the possible values are drawn.

import { chromium } from "@playwright/test";
import { deflateSync } from "node:zlib";
import { launchOptions } from "./browser.js";
import { serve } from "./serve.js";

const [text, workers, runs, limit, sum, ...cage] = process.argv.slice(2);

/** Runs in the page. */
async function timeAnswer(/** @type {{ fragment: string, seconds: number }} */ { fragment, seconds }) {
  let began = performance.now();
  location.hash = fragment;
  while (performance.now() - began < 1000 * seconds) {
    await new Promise(requestAnimationFrame);
    const [count, verdict, offer] = [".count strong", "[data-verdict]", ".long-count .primary"].map(
      (selector) => document.querySelector(selector),
    );
    if (count && verdict) return { count: count.textContent, seconds: (performance.now() - began) / 1000 };
    if (offer instanceof HTMLElement) {
      began = performance.now();
      offer.click();
    }
  }
  return { count: null, seconds };
}

/** Runs in the page, from before Enter is pressed. Its count is of the cells that can take several numbers. */
async function timeValues(/** @type {number} */ seconds) {
  const picture = () => document.querySelector(".figure svg");
  const before = picture();
  /** @type {KeyboardEvent} */
  const enter = await new Promise((resolve) =>
    addEventListener("keydown", resolve, { capture: true, once: true }),
  );
  while (performance.now() - enter.timeStamp < 1000 * seconds) {
    await new Promise(requestAnimationFrame);
    if (picture() !== before && picture()?.querySelector(".choices, .solved")) {
      const count = String(picture()?.querySelectorAll(".choices").length);
      return { count, seconds: (performance.now() - enter.timeStamp) / 1000 };
    }
  }
  return { count: null, seconds };
}

async function drawCage(/** @type {import("@playwright/test").Page} */ page, /** @type {string} */ fragment) {
  await page.evaluate((hash) => (location.hash = hash), fragment);
  await page.getByRole("button", { name: "Possible", exact: true }).click();
  await page.locator(".figure :is(.choices, .solved)").first().waitFor();
  await page.locator(".count, .unfinished").waitFor();
  await page.getByRole("button", { name: "Draw", exact: true }).click();
  for (const cell of cage) await page.locator(".fields input").nth(Number(cell)).click();
  await page.locator(".selection-bar input").waitFor();
  await page.keyboard.type(sum ?? "");
  const timing = page.evaluate(timeValues, Number(limit));
  // The page runs these in turn, so it is listening by now.
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.keyboard.press("Enter");
  return timing;
}

const server = await serve();
const browser = await chromium.launch(launchOptions);
const results = [];
for (let run = 0; run < Number(runs); run++) {
  const page = await browser.newPage();
  await page.addInitScript((value) => {
    Object.defineProperty(navigator, "hardwareConcurrency", { value });
    // Starting with no puzzle, only the page's own rehearsal comes before the clock starts.
    sessionStorage.setItem("loshu.v1.work", '{"source":{"text":""}}');
  }, Number(workers));
  await page.goto(server.url);
  await page.locator(".cm-content").waitFor();
  await page.waitForTimeout(500);
  const fragment = `#v1.${deflateSync(JSON.stringify({ text })).toString("base64url")}`;
  if (sum) results.push(await drawCage(page, fragment));
  else results.push(await page.evaluate(timeAnswer, { fragment, seconds: Number(limit) }));
  await page.close();
}
console.log(JSON.stringify(results));
await browser.close();
server.close();
