import { actorAt } from "../../data/card/card-actors.ts";
import { t } from "../../i18n.ts";
import type { RollState, Side } from "../../rules/cards/state.ts";
import { SYSTEM_ID } from "../../settings.ts";
import type { Transaction } from "../changes/transaction.ts";
import { isPlain } from "../changes/writes.ts";

type MaskedEffect = NonNullable<Side["maskedEffects"]>[number];

/** Gives the effects that a hidden token handed out their giver and their own names, on their bearers and on the card. */
export function revealEffects(transaction: Transaction, { changes }: RollState, giver: Side): void {
  const masked = giver.maskedEffects ?? [];
  for (const each of masked) revealOnBearer(transaction, each, giver.name);
  for (const change of changes) {
    const names = new Set(masked.flatMap(({ actor, name }) => (actor === change.actor && name) || []));
    if (change.effects && names.size > 0)
      change.effects = change.effects.flatMap((name) => (name === t("Blow.effect") ? [...names] : name));
  }
  delete giver.maskedEffects;
}

function revealOnBearer(
  transaction: Transaction,
  { actor: uuid, id, data, ...look }: MaskedEffect,
  from: string,
): void {
  const actor = actorAt(uuid);
  if (!actor?.isPlayable()) return;
  const effect = actor.effects.get(id);
  // A name that someone has given it since is kept, with whatever else they wrote.
  const restored = effect?.name === t("Blow.effect") ? { ...data, ...look } : look.origin && { origin: look.origin };
  if (effect)
    transaction.update(
      effect,
      foundry.utils.mergeObject({ flags: { [SYSTEM_ID]: { given: { from } } } }, restored || {}),
    );
  // An Undo may bring the effect back from the history.
  const history = JSON.stringify(
    transaction.planned(actor, "system.history", actor.system._source.history),
    (_, value: unknown) =>
      isPlain(value) && value.id === id && "from" in value
        ? { ...value, ...look, data: data ?? value.data, from }
        : value,
  );
  transaction.update(actor, { system: { history: JSON.parse(history) as unknown } });
}
