import type { PlayableActor } from "../../data/types.ts";
import { term } from "../../i18n.ts";
import { isDown } from "../../rules/combat/damage.ts";
import { paymentFor, type Payment } from "../../rules/creature/payment.ts";
import { publicName } from "../cards/names.ts";
import { Refusal } from "../commands/refusal.ts";

/** How the actor would pay. Burning a score is for good, so it needs the user's word. */
export function requirePayment(
  actor: PlayableActor,
  pool: string,
  cost: number,
  mayBurn: boolean,
  creature = actor.system.creature,
): Payment {
  const found = paymentFor(actor.system.asPayer(creature), pool, cost);
  if (found && (mayBurn || !found.burns)) return found;
  const name = publicName(actor);
  if (pool === creature.ruleset.fatigue?.pool && isDown(creature)) throw new Refusal("down", { name });
  throw new Refusal("cannotPay", { name, cost, pool: term(creature.ruleset, `pool.${pool}`) });
}
