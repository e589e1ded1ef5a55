import type { PlayableActor } from "../../data/types.ts";
import { term } from "../../i18n.ts";
import { paymentFor, type Payment } from "../../rules/creature/payment.ts";
import { Refusal } from "../commands/refusal.ts";

/** How the actor would pay. Burning a score is for good, so it needs the user's word. */
export function requirePayment(actor: PlayableActor, pool: string, cost: number, mayBurn: boolean): Payment {
  const { creature } = actor.system;
  const found = paymentFor(actor.system.asPayer(creature), pool, cost);
  if (found && (mayBurn || !found.burns)) return found;
  throw new Refusal("cannotPay", { name: actor.name, cost, pool: term(creature.ruleset, `pool.${pool}`) });
}
