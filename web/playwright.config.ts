import { defineConfig } from "@playwright/test";
import { firefoxOptions, launchOptions } from "./tools/browser.js";

// The limits only end a run that hangs. Speed is measured by bench/suites/browser.py.
export default defineConfig({
  testDir: "tests",
  outputDir: "../target/web/test-results",
  reporter: "list",
  forbidOnly: true,
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 60_000 },
  use: { locale: "en-GB", actionTimeout: 60_000 },
  projects: [
    { name: "chromium", use: { launchOptions } },
    {
      name: "firefox",
      testMatch: [
        "founding.spec.ts",
        "playing.spec.ts",
        "entering.spec.ts",
        "manual.spec.ts",
        "drawing.spec.ts",
        "pasting.spec.ts",
        "shaping.spec.ts",
        "handing-out.spec.ts",
      ],
      use: { browserName: "firefox", ...firefoxOptions },
    },
  ],
});
