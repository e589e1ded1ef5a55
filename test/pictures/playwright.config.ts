import { defineConfig } from "@playwright/test";
import browserTests from "../../playwright.config.ts";
import { ROOT } from "../../scripts/files.ts";

/** For `npm run pictures`. One worker takes them all, on the same two pages. */
export default defineConfig({
  testMatch: "pictures.ts",
  outputDir: `${ROOT}/test-results`,
  workers: 1,
  timeout: browserTests.timeout,
  reporter: "list",
  use: { ...browserTests.use, viewport: { width: 1600, height: 1000 }, screenshot: "off" },
  webServer: { ...browserTests.webServer, cwd: ROOT },
});
