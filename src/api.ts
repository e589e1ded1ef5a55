import { inventoryApi } from "./api-inventory.ts";
import { combatApi } from "./api-combat.ts";
import { npcApi } from "./api-npc.ts";
import { damage, setPool, shiftPool } from "./play/pools.ts";
import { beginGameSession, rest } from "./play/recover.ts";
import { spend } from "./play/spend.ts";
import { test } from "./play/test.ts";
import { usePool } from "./play/use-pool.ts";

/** `game.realmspire`, for macros and modules. Nothing here opens a dialog, and a refusal changes nothing. */
export const api = Object.freeze({
  test,
  spend,
  use: usePool,
  rest,
  beginGameSession,
  damage,
  setPool,
  shiftPool,
  ...npcApi,
  ...combatApi,
  ...inventoryApi,
});
