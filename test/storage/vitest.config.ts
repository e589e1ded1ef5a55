import { defineConfig } from "vitest/config";
import { ROOT } from "../../scripts/files.ts";

/** For `npm run save-world`. The double runs under Vitest, so the script does too, once for each generation. */
export default defineConfig({
  test: {
    projects: ([13, 14] as const).map((generation) => ({
      test: {
        name: `foundry${generation}`,
        root: ROOT,
        include: ["test/storage/save-world.ts"],
        environment: "happy-dom",
        provide: { generation },
        testTimeout: 60_000,
      },
    })),
  },
});
