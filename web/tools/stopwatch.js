// For bench/suites/browser.py: `node tools/stopwatch.js TEXT WORKERS RUNS LIMIT_SECONDS`.
// Each run opens the puzzle in a page that has just loaded, and times it until the count and the verdict
// are drawn. If the page offers to count on all cores, the time runs from pressing that button.

import { chromium } from "@playwright/test";
import { deflateSync } from "node:zlib";
import { launchOptions } from "./browser.js";
import { serve } from "./serve.js";

const [text, workers, runs, limit] = process.argv.slice(2);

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
  results.push(await page.evaluate(timeAnswer, { fragment, seconds: Number(limit) }));
  await page.close();
}
console.log(JSON.stringify(results));
await browser.close();
server.close();
