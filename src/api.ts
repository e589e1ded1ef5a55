import { inventoryApi } from "./api-inventory.ts";
import { combatApi } from "./api-combat.ts";
import { gamesApi } from "./api-games.ts";
import { houseRulesApi } from "./api-house-rules.ts";
import { npcApi } from "./api-npc.ts";
import { damage, heal, setPool, shiftPool } from "./play/pools.ts";
import { beginGameSession, rest } from "./play/recover.ts";
import { onDemand } from "./play/relay.ts";
import { test } from "./play/test.ts";
import { usePool } from "./play/use-pool.ts";

const cardAction = onDemand(() => import("./play/card-actions.ts"));
const groupAction = onDemand(() => import("./play/group/actions.ts"));

/** `game.realmspire`, for macros and modules. Nothing here opens a dialog, and a refusal changes nothing. */
export const api = Object.freeze({
  test,
  spend: cardAction("spend"),
  contest: cardAction("contest"),
  rollAgain: cardAction("rollAgain"),
  strike: cardAction("strike"),
  powerStrike: cardAction("powerStrike"),
  useItem: cardAction("useItem"),
  rollDamage: cardAction("rollDamage"),
  answer: cardAction("answer"),
  apply: cardAction("apply"),
  undo: cardAction("undo"),
  use: usePool,
  rest,
  mend: cardAction("mend"),
  beginGameSession,
  damage,
  heal,
  setPool,
  shiftPool,
  groupAction: groupAction("groupAction"),
  groupTest: groupAction("groupTest"),
  request: groupAction("request"),
  rollForAbsent: groupAction("rollForAbsent"),
  offerBurn: groupAction("offerBurn"),
  ...gamesApi,
  houseRules: houseRulesApi,
  ...npcApi,
  ...combatApi,
  ...inventoryApi,
});
