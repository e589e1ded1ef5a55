import type { HeldAbility } from "../abilities/ability.ts";
import { asksPositions, type Situation } from "../abilities/situation.ts";
import { isDown } from "../combat/damage.ts";
import { FORBID_PREFIX } from "../creature/effect-keys.ts";
import type { Participant } from "../history/participant.ts";
import type { Consequence } from "./consequence.ts";
import type { Bystander, World } from "./world.ts";

const known = new WeakMap<readonly HeldAbility[], boolean>();

export function hasQuestionOfPosition(abilities: readonly HeldAbility[]): boolean {
  const asks = known.get(abilities) ?? abilities.some(({ ability }) => asksPositions(ability));
  known.set(abilities, asks);
  return asks;
}

/** What abilities may ask about where creatures stand. What cannot be measured counts as true, once the table switches it on. */
export function positionsAround(
  world: World,
  user: Participant,
  other: Participant | null,
): Pick<Situation, "counts" | "isUnmeasured"> & { isAllyBeside: boolean } {
  // A player's creature does not count a hidden token, or the number would give that token away.
  const neighbours = world
    .neighboursOf(user)
    .filter(({ participant }) => !user.profile.hasPlayer || !world.appearanceOf(participant).hidden);
  if (!neighbours.some(({ distance }) => distance()))
    return { isAllyBeside: true, isUnmeasured: true, counts: { foesInReach: 1, alliesInReach: 1 } };
  const isBeside = ({ participant, distance }: Bystander): boolean =>
    !!distance()?.isAdjacent && !isDown(participant.creature);
  const count = (wanted: Bystander["whose"]): number =>
    neighbours.filter((each) => each.whose === wanted && isBeside(each)).length;
  const allies = neighbours.flatMap(({ participant, whose }) =>
    whose === "ally" && !participant.creature.cannot("action") ? participant : [],
  );
  const isAllyBeside =
    !!other && world.neighboursOf(other, user).some((each) => allies.includes(each.participant) && isBeside(each));
  return { isAllyBeside, counts: { foesInReach: count("foe"), alliesInReach: count("ally") } };
}

/** Records that those who might be counted were up or down, and could act or not. */
export function readPositions(
  consequence: Consequence,
  user: Participant,
  other: Participant | null | undefined,
): void {
  const { world, card } = consequence;
  for (const { participant, distance } of [user, other].flatMap((each) => (each ? world.neighboursOf(each, user) : [])))
    if (distance()?.isAdjacent)
      consequence.read(world.participantOn(card, participant.id), ["down", `toggle:${FORBID_PREFIX}action`]);
}
