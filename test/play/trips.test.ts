import { expect, test } from "vitest";
import { loadDice, seedDice, unloadDice } from "../double/loaded-dice.ts";
import { placeGoblins } from "../support/crowd.ts";
import { startParty } from "../support/fight.ts";
import { runs } from "../support/runs.ts";
import { CROWDS, isInTime } from "../support/trip-limits.ts";
import { tripsOf } from "../support/trips.ts";
import { createWorld, startWorld } from "../support/world.ts";
import { ACTIONS, cast } from "./actions-table.ts";

function throwDice(seed, faces = []) {
  unloadDice();
  seedDice(seed);
  loadDice(...faces);
}

/**
 * Only one client runs at a time here. So the player's runs until it has asked the GM, and then the GM's is given that
 * request. The benchmark counts the same with both running.
 */
async function tripsOfPlayer(snapshot, { player, run, dice }) {
  const world = createWorld({ snapshot });
  const table = await startWorld({ world, user: player });
  const absentGm = world.connect("gm");
  const requests = [];
  absentGm.onMessage((message) => message.type === "socket" && requests.push(message));
  throwDice(2, dice);
  let outcome;
  const alone = await tripsOf(table, () => void (outcome = run(cast())));
  if (requests.length === 0) return outcome.then(() => alone);

  expect([alone.writes, requests.length]).toEqual([[], 1]);
  const [request] = requests;
  absentGm.close();
  await expect(outcome).rejects.toMatchObject({ reason: "noAnswer" });
  const gmTable = await startWorld({ world });
  const connection = world.connect(player);
  throwDice(2, dice);
  return tripsOf(gmTable, () => connection.send(request));
}

// Fifty goblins take long to set up. A trip for each goblin would break the limit with five as well.
const crowds = runs([5], CROWDS);

// A short run counts the actions that could take a trip for each actor, and a long run counts them all.
const COUNTED = Object.entries(ACTIONS).filter(([, { crowd }]) => runs(crowd, true));

const CASES = COUNTED.flatMap(([name, action]) =>
  (action.crowd ? crowds : [1]).map((goblins) => [name, goblins, action]),
);

test.each(CASES)(
  "%s, with %i goblins, shows at once and is written within 3 more trips",
  async (_, goblins, action) => {
    const table = await startParty();
    await placeGoblins(goblins);
    throwDice(1, action.preparedDice);
    await action.prepare?.(cast());
    await table.settle();
    const snapshot = table.world.snapshot();

    throwDice(2, action.dice);
    const asGm = await tripsOf(table, () => action.run(cast()));
    expect(isInTime(asGm, "gm"), [...new Set(asGm.writes)].join()).toBe(true);
    if (!action.player) return;
    const asPlayer = await tripsOfPlayer(snapshot, action);
    expect(isInTime(asPlayer, "player"), [...new Set(asPlayer.writes)].join()).toBe(true);
  },
);
