import { equip } from "../bench/equip.ts";
import { countLeaks } from "../bench/leaks.ts";
import { expect, test } from "./fixtures.ts";

test("closed windows leave no listener, hook or element behind", async ({ join }) => {
  const gm = await join("gm", { world: "empty" });
  await equip(gm, { items: 5, crowd: 2 }, 1);
  const { before, after } = await countLeaks(gm, { warmUp: 2, rounds: 3 });
  for (const key of ["listeners", "hooks", "nodes"]) expect(after[key], key).toBeLessThanOrEqual(before[key]);
});
