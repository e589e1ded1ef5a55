import * as v from "valibot";
import { actorAt } from "../../data/card/card-actors.ts";
import type { PlayableActor } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import { balanceOf, refundObstacle, type LedgerEntry } from "../../rules/advancement/advancement.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { LIMITS } from "../../rules/limits.ts";
import { Refusal } from "../../rules/refusal.ts";
import { actionOn, type Acting } from "../cards/action-card.ts";
import type { Transaction } from "../changes/transaction.ts";
import { command } from "../commands/command.ts";
import { withHooks } from "../base/hooks.ts";
import { Line, Whole } from "../commands/options.ts";
import { requireGm, requireNumber, requirePlayable, requireSaved } from "../base/checks.ts";
import { addToLedger, planRefund, requireLearner } from "./ledger.ts";

export const AWARD_RANGE = { min: -LIMITS.amount.max, max: LIMITS.amount.max };

export function awardsXp({ advancement }: Ruleset): boolean {
  return advancement !== undefined && advancement.earned === undefined;
}

/** An award on a card has the id of that card's consequence. */
export function planAward({ transaction, actor, participant, consequence }: Acting, xp: number, label: string): void {
  const learner = requireLearner(actor);
  const { name } = actor;
  if (!awardsXp(learner.ruleset)) throw new Refusal("advance.none", { name });
  const { left } = balanceOf(learner);
  if (left + xp < 0) throw new Refusal("advance.tooLittle", { name, left, xp: term(learner.ruleset, "xp") });
  // An improvement needs a rest after the award that pays for it, so an earlier rest no longer counts.
  consequence.change(participant, { kind: "written", ...(xp > 0 && { rested: false }) });
  addToLedger(transaction, actor, {
    id: consequence.record.id || transaction.newId(),
    kind: "award",
    key: "",
    label,
    xp,
    to: 0,
    refunded: false,
  });
}

function standingAward({ system }: PlayableActor, id: string): LedgerEntry | undefined {
  return system._source.ledger.find((each) => each.id === id && !each.refunded);
}

export function isAwardSpent(actor: PlayableActor, id: string): boolean {
  const entry = standingAward(actor, id);
  return entry !== undefined && Boolean(refundObstacle(requireLearner(actor), entry));
}

/** If the award was already refunded on the sheet, there is nothing to take back. */
export function withdrawAward(transaction: Transaction, actor: PlayableActor, id: string): void {
  const entry = standingAward(actor, id);
  if (entry) planRefund(transaction, actor, entry);
}

const sendAward = command(
  "awardXp",
  v.object({ actor: v.string(), xp: Whole, label: Line }),
  ({ actor: uuid, xp, label }, transaction) => {
    requireGm(transaction.sender);
    const actor = requirePlayable(actorAt(uuid), transaction.sender);
    planAward(actionOn(transaction, null, actor), xp, label);
    return requireSaved(transaction.planned(actor, "system.ledger", actor.system.ledger).at(-1));
  },
);

/** A negative amount takes XP away. `refund` takes the award back. */
export async function awardXp(subject: Actor.Implementation, amount: number, reason = ""): Promise<LedgerEntry> {
  const actor = requirePlayable(subject);
  const award = { actor: actor.uuid, xp: requireNumber(amount, AWARD_RANGE, t("Advance.xp")), label: reason };
  return withHooks("awardXp", actor, { amount, reason }, () => sendAward(award));
}
