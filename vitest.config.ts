import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const WITHOUT_FOUNDRY = ["test/rules/**/*.test.ts", "test/scripts/**/*.test.ts"];

const SHARED = {
  // Starting a process and warming it up took longer than most files' tests. A setup file cleans up instead.
  isolate: false,
  // Vitest would leave one core idle.
  maxWorkers: availableParallelism(),
  // Each test loads the whole system and throws it away, which the default size collects too often.
  execArgv: ["--max-semi-space-size=64"],
  // A worker's first test also compiles the system.
  testTimeout: 60_000,
  hookTimeout: 60_000,
};

export default defineConfig({
  test: {
    projects: [
      { test: { ...SHARED, name: "rules", include: WITHOUT_FOUNDRY } },
      ...([13, 14] as const).map((generation) => ({
        test: {
          ...SHARED,
          name: `foundry${generation}`,
          include: ["test/**/*.test.ts"],
          exclude: WITHOUT_FOUNDRY,
          setupFiles: ["test/support/fresh-page.ts"],
          provide: { generation },
        },
      })),
    ],
  },
});
