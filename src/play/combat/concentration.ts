import * as v from "valibot";
import type { StoredEffect } from "../../compat/effect-duration.ts";
import { actorOf } from "../../data/bearer.ts";
import { provenanceOf } from "../../data/effect-flags.ts";
import { lifetimeOf } from "../../data/effect-lifetime.ts";
import { isNewer } from "../../data/format.ts";
import { unlinkedActorsWithEffects } from "../../data/unlinked.ts";
import { unlisted } from "../../rules/cards/consequence.ts";
import { anchorChangesDue } from "../../rules/cards/lasting.ts";
import { automaticConcentration, isDown } from "../../rules/combat/damage.ts";
import type { Creature } from "../../rules/creature/creature.ts";
import { hasUpkeep } from "../../rules/history/effect-abilities.ts";
import { command } from "../commands/command.ts";
import { afterOwnWrite } from "../commands/own-writes.ts";

const sendRelease = command("releaseConcentration", v.string(), (uuid, { world }) => {
  const giver = world.participantOn(null, uuid);
  if (!giver) return;
  const condition = concentrationOf(giver.creature);
  if (isDown(giver.creature) && (condition || giver.vitals.effects.some(hasUpkeep)))
    unlisted(world, giver).change(giver, { kind: "shift", remove: condition ? [condition] : [] });
  for (const change of anchorChangesDue(world, giver)) unlisted(world, giver).change(giver, change);
});

/** The condition by which a creature is concentrating, if it is and the system keeps track of that. */
function concentrationOf({ ruleset, conditions }: Creature): string | undefined {
  const condition = automaticConcentration(ruleset)?.condition;
  return condition && conditions.has(condition) ? condition : undefined;
}

/** Makes the Concentration or the upkeep behind these effects follow a change to them. */
export function releaseGiversOf(
  effects: readonly ActiveEffect.Implementation[],
  bearer: Actor.Implementation | null,
): void {
  const givers = effects.flatMap((effect) => {
    const { endsWith } = lifetimeOf(effect, bearer);
    return (endsWith && (endsWith.actor || bearer?.uuid)) || [];
  });
  for (const uuid of new Set(givers)) sendRelease(uuid).catch(console.warn);
}

/** A player who ends a spell with no GM online cannot change its caster, so the next GM does. */
export async function catchUpConcentration(): Promise<void> {
  const isAnchor = (effect: object): boolean => Boolean(provenanceOf(effect)?.bearers?.some(Boolean));
  const givers = [
    ...game.actors.filter(({ effects }) => effects.some(isAnchor)),
    ...unlinkedActorsWithEffects(isAnchor),
  ];
  for (const giver of givers) if (!isNewer(giver)) await sendRelease(giver.uuid);
}

/**
 * An action that ends a caster's last spell, or fells the caster, also ends the Concentration or the upkeep. This sees to a spell that
 * is deleted or given another length by hand, and to a caster who is switched to Unconscious or Dead.
 */
export function endConcentrationWithItsSpells(): void {
  afterOwnWrite<ActiveEffect.Implementation>("ActiveEffect", ["Delete"], (effect) =>
    releaseGiversOf([effect], actorOf(effect.parent)),
  );
  afterOwnWrite<ActiveEffect.Implementation>("ActiveEffect", ["Create", "Update"], (effect, changes) => {
    const actor = actorOf(effect.parent);
    if ("duration" in changes) releaseGiversOf([effect], actor);
    if (!actor?.isPlayable() || !isDown(actor.system.creature)) return;
    if (concentrationOf(actor.system.creature) || actor.effects.some((each) => hasUpkeep(provenanceOf(each) ?? {})))
      sendRelease(actor.uuid).catch(console.warn);
  });
  afterOwnWrite<Actor.Implementation>("Actor", ["Delete"], (actor) => {
    releaseGiversOf(actor.effects.contents, actor);
    releaseGiversOfTokens(
      game.scenes.contents.flatMap(({ tokens }) => tokens.filter(({ actorId }) => actorId === actor.id)),
    );
  });
  afterOwnWrite<TokenDocument.Implementation>("Token", ["Delete"], (token) => releaseGiversOfTokens([token]));
  afterOwnWrite<Scene.Implementation>("Scene", ["Delete"], ({ tokens }) => releaseGiversOfTokens(tokens.contents));
}

/** It reads stored data, since these tokens have no actor any more. */
function releaseGiversOfTokens(tokens: readonly TokenDocument.Implementation[]): void {
  const effects = tokens.flatMap(({ _source: { delta } }) => delta?.effects ?? []);
  const lifetimes = effects.map((_source) => lifetimeOf({ _source } as StoredEffect));
  for (const uuid of new Set(lifetimes.flatMap(({ endsWith }) => endsWith?.actor || [])))
    sendRelease(uuid).catch(console.warn);
}
