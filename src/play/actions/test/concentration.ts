import type { ActorChange } from "../../../data/card/card-changes.ts";
import type { PlayableActor } from "../../../data/types.ts";
import { t, term } from "../../../i18n.ts";
import { automaticConcentration } from "../../../rules/combat/damage.ts";
import { ownersOf } from "../../cards/sides.ts";
import type { Transaction } from "../../changes/transaction.ts";
import { postTest } from "./handler.ts";

/** Makes the test that heavy damage calls for. Only the actor's owners are told: the damage may come from a hidden roll. */
export async function testConcentration(
  transaction: Transaction,
  actor: PlayableActor,
  { id: cause, heavy }: ActorChange,
): Promise<void> {
  if (!heavy) return;
  const { ruleset, conditions } = transaction.creature(actor);
  const rule = automaticConcentration(ruleset);
  if (!rule || !conditions.has(rule.condition)) return;

  const { skill, condition: keeps } = rule;
  const title = t("Card.toKeep", {
    skill: actor.system.skillLabel(skill),
    condition: term(ruleset, `condition.${keeps}`),
  });
  const audience = { whisper: ownersOf(actor), blind: false };
  await postTest(transaction, actor, { title, audience, author: transaction.author, keeps, cause }, { skill });
}
