import * as v from "valibot";
import { audienceFor } from "../../../compat/visibility.ts";
import { actorAt } from "../../../data/card/card-actors.ts";
import type { Card, PlayableActor } from "../../../data/types.ts";
import { t, term } from "../../../i18n.ts";
import { savesDue } from "../../../rules/combat/damage.ts";
import { clamp, LIMITS } from "../../../rules/limits.ts";
import { ACTION_ENTRIES } from "../../cards/answer.ts";
import { requireCard } from "../../cards/draft.ts";
import { publicName } from "../../cards/names.ts";
import type { Transaction } from "../../changes/transaction.ts";
import { command } from "../../commands/command.ts";
import { withHooks } from "../../commands/hooks.ts";
import { readOptions } from "../../commands/options.ts";
import { Refusal, requirePlayable } from "../../commands/refusal.ts";
import { postTest } from "./handler.ts";

const SaveOptions = v.pick(v.object(ACTION_ENTRIES), ["modifiers", "switches", "visibility"]);

/** Resolves to the id of the save's card. */
export function planSave(
  transaction: Transaction,
  actor: PlayableActor,
  key: string,
  request: v.InferOutput<typeof SaveOptions>,
): Promise<string> {
  const creature = transaction.creature(actor);
  const [, rule] = savesDue(creature).find(([due]) => due === key) ?? [];
  if (!rule) throw new Refusal("noSave", { name: publicName(actor), key });

  const { attribute, condition: risks } = rule;
  const title = t("Test.saveAgainst", {
    name: actor.system.skillLabel(attribute),
    condition: term(creature.ruleset, `condition.${risks}`),
  });
  const { sender: author } = transaction;
  const card = { title, risks, cause: key, author, audience: audienceFor(request.visibility, author) };
  const value = clamp(creature.evaluate(rule.modifier ?? "0"), LIMITS.modifier.min, LIMITS.modifier.max);
  const modifiers = [
    ...(value ? [{ label: term(creature.ruleset, `save.${key}`), value }] : []),
    ...(request.modifiers ?? []),
  ];
  const dc = rule.dc === undefined ? null : creature.evaluate(rule.dc);
  return postTest(transaction, actor, card, { ...request, skill: attribute, modifiers, dc });
}

const sendSave = command(
  "save",
  v.object({ ...SaveOptions.entries, actor: v.string(), key: v.string() }),
  ({ actor, key, ...request }, transaction) =>
    planSave(transaction, requirePlayable(actorAt(actor), transaction.sender), key, request),
  { senderRolls: true },
);

/** Makes one of the saves of an actor at 0 Health. A failure gives its condition. */
export async function save(
  subject: Actor.Implementation,
  key: string,
  options: v.InferInput<typeof SaveOptions> = {},
): Promise<Card<"test">> {
  const actor = requirePlayable(subject);
  const details = { ...readOptions(SaveOptions, options), key };
  return withHooks("save", actor, details, async () =>
    requireCard(await sendSave({ ...details, actor: actor.uuid }), "test"),
  );
}
