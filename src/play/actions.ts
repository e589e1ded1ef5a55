// All of play, which loads with the first action or request. A module that declares an intent must be reached from
// here, or a GM who has done nothing yet could not serve it.
export { awardXp, buy, refund } from "./advance.ts";
export { answer } from "./answer.ts";
export { apply } from "./apply.ts";
export { contest, rollAgain } from "./contest.ts";
export { rollLuckyNumbers, rollScores } from "./creation-rolls.ts";
export { finishCreation } from "./creation.ts";
export { groupAction } from "./group/group-action.ts";
export { offerBurn } from "./group/offer.ts";
export { groupTest, request, rollForAbsent } from "./group/request.ts";
export { improve } from "./improve.ts";
export * from "./inventory/actions.ts";
export { finishInterrupted } from "./inventory/intents.ts";
export { mend } from "./mend.ts";
export { move } from "./move.ts";
export { setTier } from "./npc/tier.ts";
export { damage, heal, setPool, shiftPool } from "./pools.ts";
export { beginGameSession, rest } from "./recover.ts";
export { receive } from "./relay.ts";
export { rollDamage } from "./roll-damage.ts";
export { save } from "./saves.ts";
export { spend } from "./spend.ts";
export { powerStrike, strike } from "./strike.ts";
export { test } from "./test.ts";
export { finishCombat, startRound, startTurn } from "./turns.ts";
export { undo } from "./undo.ts";
export { useItem } from "./use-item.ts";
export { usePool } from "./use-pool.ts";
