import { defineConfig } from "vitest/config";

const WITHOUT_FOUNDRY = ["test/rules/**/*.test.ts", "test/scripts/**/*.test.ts"];

export default defineConfig({
  test: {
    projects: [
      { test: { name: "rules", include: WITHOUT_FOUNDRY, testTimeout: 60_000 } },
      ...([13, 14] as const).map((generation) => ({
        test: {
          name: `foundry${generation}`,
          include: ["test/**/*.test.ts"],
          exclude: WITHOUT_FOUNDRY,
          environment: "happy-dom",
          provide: { generation },
          // A file's first test also compiles the system.
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      })),
    ],
  },
});
