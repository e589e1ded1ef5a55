import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { clientBundle } from "./test/support/client-bundle.ts";

const WITHOUT_FOUNDRY = ["test/rules/**/*.test.ts", "test/scripts/**/*.test.ts"];

/** These files test what differs between Foundry 13 and 14. The others run on 13 only when `LONG_TESTS` is set. */
const VERSIONS_DIFFER = [
  "test/double/{fields,preparation,rolls,tokens}.test.ts",
  "test/storage/{saved-worlds,cards-of-format-2}.test.ts",
  "test/data/{packs,scene-map,tokens}.test.ts",
  "test/play/{actions,areas,effect-versions,time,traps,zones}.test.ts",
];

/** Each of these takes as long as fifty other tests, and guards what few changes touch. */
const SLOW = [
  "test/double/names.test.ts",
  "test/self-check/self-check.test.ts",
  "test/scripts/{release,link}.test.ts",
  "test/play/{actor-kinds,forecast,grids,shipped-content}.test.ts",
];
const LEFT_OUT = process.env.LONG_TESTS ? [] : SLOW;

const SHARED = {
  // Starting a process and warming it up took longer than most files' tests. A setup file cleans up instead.
  isolate: false,
  // Each test loads the whole system and throws it away, which the default size collects too often.
  execArgv: ["--max-semi-space-size=64"],
  // A worker's first test also waits for the system to be bundled.
  testTimeout: 60_000,
  hookTimeout: 60_000,
};

export default defineConfig({
  test: {
    // Vitest would leave one core idle.
    maxWorkers: availableParallelism(),
    reporters: ["minimal"],
    silent: "passed-only",
    projects: [
      { test: { ...SHARED, name: "rules", include: WITHOUT_FOUNDRY, exclude: LEFT_OUT } },
      ...([13, 14] as const).map((generation) => ({
        plugins: [clientBundle()],
        test: {
          ...SHARED,
          name: `foundry${generation}`,
          include: generation === 13 && !process.env.LONG_TESTS ? VERSIONS_DIFFER : ["test/**/*.test.ts"],
          exclude: [...WITHOUT_FOUNDRY, ...LEFT_OUT],
          setupFiles: ["test/support/fresh-page.ts"],
          provide: { generation },
        },
      })),
    ],
  },
});
