import * as v from "valibot";
import { updateForDuration } from "../compat/effect-duration.ts";
import { effectOfStatus } from "../data/actor/vitals.ts";
import { actorAt } from "../data/card/card-actors.ts";
import { provenanceOf } from "../data/effect-flags.ts";
import { canEnd, dataForLifetime, effectsOn, lifetimeOf } from "../data/effect-lifetime.ts";
import { wasKeptForUndo } from "../data/format-2.ts";
import { isNewer } from "../data/format.ts";
import { heldAbilities } from "../data/item/held-abilities.ts";
import { momentOf } from "../data/moment.ts";
import { ACTION_OPTION, classOf, documentAt, writeTo, type Write } from "../play/changes/writes.ts";
import { sourceOf } from "../rules/cards/activation.ts";
import { lengthOf, type Lifetime } from "../rules/creature/lifetime.ts";
import { SYSTEM_ID, worldRuleset } from "../settings.ts";

type Effect = ActiveEffect.Implementation;

/** Saves an actor's effects as they were read from format 2, and deletes those that it kept only for Undo. */
export async function saveEffects(actor: Actor.Implementation): Promise<void> {
  if (isNewer(actor)) return;
  // Writing anything else would stop an unlinked token from following its base actor.
  const { effects: ownEffects = [], items: ownItems = [] } = actor.token?._source.delta ?? {};
  const isOwn = ({ id, parent }: Effect): boolean =>
    !actor.token ||
    (parent instanceof Item ? ownItems.some(({ _id }) => _id === parent.id) : ownEffects.some(({ _id }) => _id === id));
  const writes = effectsOn(actor)
    .filter(isOwn)
    .flatMap((effect): Write | [] => {
      if (wasKeptForUndo(effect)) return writeTo(effect, "delete");
      const provenance = provenanceOf(effect);
      if (!foundry.utils.getProperty(effect._source, `flags.${SYSTEM_ID}.lifetime`)) return [];
      const given = provenance && { given: { ...provenance, source: sourceNow(effect, provenance.source) } };
      const data = dataForLifetime(lifetimeOf(effect, actor));
      return writeTo(effect, "update", foundry.utils.mergeObject(data, { flags: { [SYSTEM_ID]: { ...given } } }));
    });
  for (const { action, parent, id, data } of writes) {
    // The data in memory has been migrated already, so a diff would find nothing to save.
    const options = { parent: documentAt(parent), diff: false, render: false, [ACTION_OPTION]: "migration" };
    const effects = classOf("ActiveEffect");
    await (action === "delete"
      ? effects.deleteDocuments([id], options)
      : effects.updateDocuments([{ ...data, _id: id }], options));
  }
}

/**
 * In format 2 a spell switched its caster's Concentrating on for good. That switch is given the length of the spell that
 * ends last, so that it ends as one from a new casting does.
 */
export async function endConcentrationInTime(bearers: readonly Actor.Implementation[]): Promise<void> {
  const sustained = new Map<Effect, Lifetime[]>();
  for (const bearer of bearers) {
    for (const lifetime of bearer.effects.map((effect) => lifetimeOf(effect))) {
      const caster = lifetime.endsWith && (actorAt(lifetime.endsWith.actor) ?? bearer);
      const status =
        caster && lifetime.endsWith && !isNewer(caster) && effectOfStatus(caster, lifetime.endsWith.effect);
      if (!status) continue;
      const { combats } = momentOf(caster);
      const since = combats.some(({ id }) => id === lifetime.since?.combat) ? lifetime.since : undefined;
      sustained.set(status, [...(sustained.get(status) ?? []), { ...lifetime, since, endsWith: undefined }]);
    }
  }
  const endOf = (lifetime: Lifetime): number =>
    (lifetime.start ?? Infinity) + (lengthOf(lifetime, worldRuleset().time.round) ?? Infinity);
  for (const [status, lifetimes] of sustained) {
    const last = lifetimes.reduce((latest, each) => (endOf(each) > endOf(latest) ? each : latest));
    const count = last.seconds ?? last.rounds;
    if (!count || canEnd(lifetimeOf(status))) continue;
    const duration = updateForDuration({ count, units: last.seconds ? "seconds" : "rounds" });
    const data = { ...foundry.utils.mergeObject(duration, dataForLifetime(last)), _id: status.id };
    await classOf("ActiveEffect").updateDocuments([data], { parent: status.parent, [ACTION_OPTION]: "migration" });
  }
}

/** Format 2 named an effect's source by its item's id, and format 3 by the item's identifier. */
function sourceNow({ origin }: Effect, old: string): string {
  const item: unknown = origin && foundry.utils.fromUuidSync(origin, { strict: false });
  const held =
    item instanceof Item.implementation
      ? heldAbilities(item as Item.Implementation).find(({ key }) => old.startsWith(key))
      : undefined;
  return held ? old.replace(held.key, sourceOf(held)) : old;
}

const OldCounts = v.array(v.object({ round: v.number(), action: v.string(), distance: v.optional(v.number()) }));

/** Format 2 counted a round's attacks and moves on the combatant. */
export async function moveRoundActions(combat: Combat.Implementation): Promise<void> {
  for (const { actor, flags } of combat.combatants) {
    const counted = foundry.utils.getProperty(flags, `${SYSTEM_ID}.counted`);
    if (!actor?.isPlayable() || isNewer(actor) || !v.is(OldCounts, counted)) continue;
    const roundActions = v.parse(OldCounts, counted).map((each) => ({ ...each, combat: String(combat.id) }));
    await (actor as Actor.Implementation).update({ system: { roundActions } });
  }
}
