import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const port = Number(process.env.PORT || 30110);

const installed = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
  .find((path) => existsSync(path));
const executablePath = process.env.CHROMIUM || installed;

export default defineConfig<{ generation: number }>({
  testDir: "test/browser",
  fullyParallel: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 10_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: process.env.CI ? "dot" : "list",
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    viewport: { width: 1366, height: 768 },
    actionTimeout: 15_000,
    screenshot: "only-on-failure",
    // On macOS and Windows, Chrome is not on the PATH; Playwright finds it by its channel.
    channel: executablePath ? undefined : "chrome",
    launchOptions: {
      executablePath,
      args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
    },
  },
  projects: [13, 14].map((generation) => ({ name: `foundry${generation}`, use: { generation } })),
  webServer: { command: `npm start -- --port ${port} --no-open`, port, timeout: 120_000 },
});
