import { expect, it } from "vitest";
import { startWorld } from "../support/world.ts";

it("says how much time is left, to the minute", async () => {
  await startWorld();
  const { timeLeftText } = await import("../../src/apps/time-text.ts");
  expect([119, 120, 121, 569, 570, 599.5].map((minutes) => timeLeftText(minutes * 60))).toEqual([
    "119 minutes left",
    "2 hours left",
    "2 h 1 min left",
    "9 h 29 min left",
    "9 h 30 min left",
    "10 hours left",
  ]);
});
