// All that is done on a card. It loads with the first such action, and on the GM's client with the first request for one.
export { answer } from "./answer.ts";
export { apply } from "./apply.ts";
export { contest, rollAgain } from "./contest.ts";
export { mend } from "./mend.ts";
export { rollDamage } from "./roll-damage.ts";
export { spend } from "./spend.ts";
export { powerStrike, strike } from "./strike.ts";
export { undo } from "./undo.ts";
export { useItem } from "./use-item.ts";
