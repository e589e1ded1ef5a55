// A zone is an effect on its caster, so it has the lifetime, the endings and the Undo of any other effect.

import * as v from "valibot";
import { endingsOfZone } from "../abilities/ability.ts";
import type { Duration } from "../abilities/duration.ts";
import type { Participant } from "../history/participant.ts";
import { Keys, type GivenZone } from "../history/vitals.ts";
import { Activation } from "./activation.ts";
import type { Consequence } from "./consequence.ts";
import type { Due } from "./handler.ts";
import { giveEffects } from "./lasting.ts";
import { Side, type PlainCard } from "./state.ts";
import { outcomeOf } from "./verdicts.ts";
import type { World } from "./world.ts";

/** The key of the consequence that leaves a zone. */
export const ZONE_KEY = "user.zone";

/** The use that made a zone. It is a copy, so that the zone outlasts a cleared chat log. */
const Cast = v.object({
  card: v.string(),
  activation: Activation,
  /** The caster's side, whose test counts for all whom the zone catches. */
  side: Side,
  against: v.string(),
  /** The turn in which it was made, if there was one, and the UUIDs of those who were in its area then. */
  turn: v.nullable(v.string()),
  caught: Keys,
});
export type Cast = v.InferOutput<typeof Cast>;

/** Null if it cannot be read, since an owner can edit their effects. What a GM has revealed on its card since is no secret. */
export function castOf(world: Pick<World, "card">, { cast: text }: GivenZone): Cast | null {
  const { success, output: cast } = v.safeParse(v.pipe(v.string(), v.parseJson(), Cast), text);
  if (!success) return null;
  const { system } = world.card(cast.card) ?? {};
  const [side] = system && "sides" in system ? (system.sides as Side[]) : [];
  return side ? { ...cast, side: { ...cast.side, seenBy: side.seenBy, hidden: side.hidden } } : cast;
}

/** Names a combatant's turn in this round of a creature's combat, or else the turn that is being played. */
export function turnKey({ combat }: Participant, combatant?: string): string | null {
  return combat ? `${combat.id} ${combat.round} ${combatant ?? combat.order[combat.turn] ?? ""}` : null;
}

/** The zone that a card leaves. It keeps the caster's test, and so is made again if that changes. */
export function zoneDue(card: PlainCard<"use">, caster: Participant, lasts: Duration): Due {
  const { total, successes, critical } = outcomeOf(card.system.sides[0]) ?? {};
  return {
    key: ZONE_KEY,
    basis: [total, successes, critical].join(),
    subject: caster,
    listing: { kind: "cost", side: 0 },
    carryOut: (consequence) => leaveZone(consequence, card, caster, lasts),
  };
}

function leaveZone(consequence: Consequence, card: PlainCard<"use">, caster: Participant, lasts: Duration): void {
  const { activation, area, against, sides } = card.system;
  const [side, ...targets] = sides;
  if (!area || !side) return;
  const caught = targets.map(({ actor }) => actor);
  const { world } = consequence;
  // A caster who is not in the tracker makes it in the turn that its targets are playing.
  const fighter = [caster, ...caught.map((uuid) => world.participant(uuid))].find((each) => each?.combat);
  const cast: Cast = { card: card.id, activation, side, against, turn: turnKey(fighter ?? caster), caught };
  const name = world.t("Zone.effect", { name: activation.name });
  giveEffects(consequence, card, caster, [
    {
      // Its source is its own, so that it replaces no other zone.
      activation: { ...activation, source: `zone ${card.id}`, ends: endingsOfZone(activation) },
      by: 0,
      shown: { label: "", amount: 0 },
      isForUser: false,
      lasting: { name, lasts, zone: { by: caster.id, area, cast: JSON.stringify(cast) } },
    },
  ]);
}
