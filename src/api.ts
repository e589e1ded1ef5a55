import { inventoryApi } from "./api-inventory.ts";
import { combatApi } from "./api-combat.ts";
import { npcApi } from "./api-npc.ts";
import { answer } from "./play/answer.ts";
import { apply } from "./play/apply.ts";
import { contest, rollAgain } from "./play/contest.ts";
import { mend } from "./play/mend.ts";
import { damage, heal, setPool, shiftPool } from "./play/pools.ts";
import { beginGameSession, rest } from "./play/recover.ts";
import { rollDamage } from "./play/roll-damage.ts";
import { spend } from "./play/spend.ts";
import { powerStrike, strike } from "./play/strike.ts";
import { test } from "./play/test.ts";
import { undo } from "./play/undo.ts";
import { useItem } from "./play/use-item.ts";
import { usePool } from "./play/use-pool.ts";

/** `game.realmspire`, for macros and modules. Nothing here opens a dialog, and a refusal changes nothing. */
export const api = Object.freeze({
  test,
  spend,
  contest,
  rollAgain,
  strike,
  powerStrike,
  useItem,
  rollDamage,
  answer,
  apply,
  undo,
  use: usePool,
  rest,
  mend,
  beginGameSession,
  damage,
  heal,
  setPool,
  shiftPool,
  ...npcApi,
  ...combatApi,
  ...inventoryApi,
});
