// An effect can forbid an action. Like the other limits on actions, that is put to the user, who may go ahead anyway.

import type { HeldAbility } from "../abilities/ability.ts";
import { forbiddableIn } from "../abilities/forbidden.ts";
import { isHelpful } from "../abilities/results.ts";
import { isDown } from "../combat/damage.ts";
import { FORBID_PREFIX, GIVER_KEYS, type Forbiddable } from "../creature/effect-keys.ts";
import type { EffectChange } from "../creature/effects.ts";
import type { Participant } from "../history/participant.ts";
import { Refusal } from "../refusal.ts";
import type { World } from "./world.ts";

const [GIVER, OTHERS] = GIVER_KEYS;

/** A change that speaks of the effect's giver has that giver's UUID for its value. */
export function withGiver(changes: EffectChange[], giver = ""): EffectChange[] {
  return changes.map((change) =>
    change.key === GIVER || change.key === OTHERS ? { ...change, value: giver } : change,
  );
}

/** The refusal for the first of these that a creature cannot do. */
export function prohibitionOf(world: World, subject: Participant, deeds: readonly Forbiddable[]): Refusal | null {
  const { creature } = subject;
  const deed = deeds.find((each) => creature.cannot(each));
  if (!deed) return null;
  const condition = creature.conditionFor(FORBID_PREFIX + deed);
  const cause = condition && world.term(subject.ruleset, `condition.${condition}`);
  return refusal(world, subject, deed, cause ?? creature.effectNameFor(FORBID_PREFIX + deed));
}

/** Why a creature should not attack those with these UUIDs. A giver who is down or gone holds nobody's attention. */
export function prohibitionOfTargets(world: World, attacker: Participant, targets: readonly string[]): Refusal | null {
  const givers = (attacker.creature.state.effects ?? []).flatMap(({ name, changes }) =>
    changes.flatMap(({ key, value }) => (key === GIVER || key === OTHERS ? { name, key, id: value } : [])),
  );
  const spared = givers.find(({ key, id }) => key === GIVER && targets.includes(id));
  if (spared) return refusal(world, attacker, "giver", spared.name);
  const wanted = givers.filter(({ key, id }) => {
    const giver = key === OTHERS && world.participant(id);
    return giver && !isDown(giver.creature);
  });
  const strays = targets.some((target) => !wanted.some(({ id }) => id === target));
  return wanted[0] && strays ? refusal(world, attacker, "others", wanted[0].name) : null;
}

/** An area is aimed at no creature, and a refusal on account of one in it could give a hidden token away. */
export function prohibitionOfUse(
  world: World,
  user: Participant,
  held: HeldAbility,
  targets: readonly string[] = [],
): Refusal | null {
  const { ability } = held;
  const isAttack = ability.targets !== "self" && !ability.area && !isHelpful(ability, user.ruleset);
  return (
    prohibitionOf(world, user, forbiddableIn(held)) ?? (isAttack ? prohibitionOfTargets(world, user, targets) : null)
  );
}

/** Movement that has to be taken or bought is an action. One who is down is refused for that, and is not asked. */
export function prohibitionOfMove(world: World, mover: Participant): Refusal | null {
  return isDown(mover.creature) ? null : prohibitionOf(world, mover, ["action"]);
}

/** Why a creature should not buy movement, or Action Points on which it could neither act nor defend. */
export function prohibitionOfGameUse(world: World, user: Participant, { ability }: HeldAbility): Refusal | null {
  const actions = user.ruleset.combat?.actions?.pool;
  const isIdle = ability.outcomes.some(
    (each) =>
      each.kind === "move" || (each.kind === "pool" && each.pool === actions && user.creature.cannot("defence")),
  );
  return isIdle ? prohibitionOfMove(world, user) : null;
}

function refusal(world: World, subject: Participant, deed: Forbiddable, effect = world.t("Blow.effect")): Refusal {
  return new Refusal("forbidden", { name: world.nameOf(subject), deed: world.t(`Effect.deed.${deed}`), effect });
}
