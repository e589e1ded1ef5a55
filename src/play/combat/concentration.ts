import * as v from "valibot";
import type { StoredEffect } from "../../compat/effect-duration.ts";
import { actorOf } from "../../data/bearer.ts";
import { lifetimeOf } from "../../data/effect-lifetime.ts";
import { unlisted } from "../../rules/cards/consequence.ts";
import { releasesDue } from "../../rules/cards/lasting.ts";
import { command } from "../commands/command.ts";
import { afterOwnWrite } from "../commands/own-writes.ts";

const sendRelease = command("releaseConcentration", v.string(), (uuid, { world }) => {
  const giver = world.participantOn(null, uuid);
  if (giver) for (const release of releasesDue(world, giver)) unlisted(world, giver).change(giver, release);
});

/** An action that ends a caster's last spell also ends the Concentration. This sees to a spell that is deleted by hand. */
export function endConcentrationWithItsSpells(): void {
  const release = (effects: readonly ActiveEffect.Implementation[], bearer: Actor.Implementation | null): void => {
    const givers = effects.flatMap((effect) => {
      const { endsWith } = lifetimeOf(effect, bearer);
      return (endsWith && (endsWith.actor || bearer?.uuid)) || [];
    });
    for (const uuid of new Set(givers)) sendRelease(uuid).catch(console.warn);
  };
  afterOwnWrite<ActiveEffect.Implementation>("ActiveEffect", ["Delete"], (effect) =>
    release([effect], actorOf(effect.parent)),
  );
  afterOwnWrite<Actor.Implementation>("Actor", ["Delete"], (actor) => release(actor.effects.contents, actor));
  afterOwnWrite<TokenDocument.Implementation>("Token", ["Delete"], ({ _source: { delta } }) => {
    const lifetimes = (delta?.effects ?? []).map((_source) => lifetimeOf({ _source } as StoredEffect));
    for (const uuid of new Set(lifetimes.flatMap(({ endsWith }) => endsWith?.actor || [])))
      sendRelease(uuid).catch(console.warn);
  });
}
