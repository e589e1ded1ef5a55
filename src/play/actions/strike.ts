import * as v from "valibot";
import { weaponsOf, type Weapon } from "../../data/actor/at-hand.ts";
import { actorAt } from "../../data/card/card-actors.ts";
import type { Card, PlayableActor } from "../../data/types.ts";
import { phrase, t } from "../../i18n.ts";
import { playStrike, type AttackOrder } from "../../rules/actions/strike.ts";
import { SIDES_LIMIT } from "../../rules/cards/state.ts";
import { bandAt } from "../../rules/combat/distance.ts";
import { Refusal } from "../../rules/refusal.ts";
import { viewersFor } from "../base/audience.ts";
import { requirePlayable } from "../base/checks.ts";
import { withHooks } from "../base/hooks.ts";
import { ACTION_ENTRIES } from "../cards/answer.ts";
import { landAhead } from "../cards/landing-ahead.ts";
import { actAfterHits, hasFelled, unlessFelled } from "../cards/landing.ts";
import { requireCard } from "../cards/messages.ts";
import type { TestRequest } from "../cards/questions.ts";
import { positionAgainst, positionModifiers } from "../combat/position.ts";
import { knownDistance } from "../base/measure.ts";
import { opponentsAt, SideUuids, uuidsOf } from "../commands/actor-options.ts";
import { command } from "../commands/command.ts";
import { Documents, readOptions, Switch } from "../commands/options.ts";
import {
  ammunitionFor,
  attackSkillOf,
  combatRule,
  contextOfStrike,
  defenceOf,
  isRanged,
  reachOf,
  wieldedBy,
  type Handling,
} from "./weapons.ts";

const StrikeDetails = v.object({
  ...ACTION_ENTRIES,
  twoHanded: Switch,
  thrown: Switch,
  /** These three are measured for each attacker, unless given. */
  longRange: Switch,
  flanking: Switch,
  cover: Switch,

  /** The defence to attack, in a game that has them. */
  against: v.optional(v.string()),
});

const Options = v.object({
  ...StrikeDetails.entries,
  powerStrike: Switch,
  weapon: Documents,
  ammunition: Documents,
  targets: Documents,
});

export type StrikeOptions = v.InferInput<typeof StrikeDetails> & {
  /** Another name for `abilities: { powerStrike: true }`. */
  readonly powerStrike?: boolean | undefined;
  /** Null is unarmed. An attacker that has no such weapon uses its first, as all do if none is given. */
  readonly weapon?: Item.Implementation | null | undefined;
  /** The stack to shoot from, where there are several kinds. */
  readonly ammunition?: Item.Implementation | undefined;
  /** Several attackers share them out in turn. */
  readonly targets?: Actor.Implementation | readonly Actor.Implementation[] | undefined;
};

const sendStrike = command(
  "strike",
  v.object({
    ...StrikeDetails.entries,
    attackers: v.pipe(
      v.array(v.object({ actor: v.string(), weapon: v.nullable(v.string()), ammunition: v.optional(v.string()) })),
      v.maxLength(SIDES_LIMIT),
    ),
    targets: SideUuids,
  }),
  async ({ attackers, targets: uuids, ...details }, transaction) => {
    const { world, sender } = transaction;
    const { tokens } = transaction.context;
    if (new Set(attackers.map(({ actor }) => actor)).size < attackers.length)
      throw new Refusal("badRequest", { problem: "attackers" });
    const targets = opponentsAt(uuids);
    if (targets.length > attackers.length) throw new Refusal("tooManyTargets");
    let img: string | undefined;
    const [first, ...others] = attackers.map(({ actor: uuid, weapon: id, ammunition: stack }, index): AttackOrder => {
      const actor = requirePlayable(actorAt(uuid), sender);
      const weapon = weaponsOf(actor).find((item) => item.id === id) ?? null;
      if (id !== null && !weapon) throw new Refusal("noWeapon", { name: actor.name });
      img ??= weapon?.img ?? "";
      const [attacker, target] = [world.of(actor), targetFor(index, targets)];
      const ammunition = ammunitionFor(actor, weapon, stack);
      const longRange = details.longRange ?? isFarFrom(actor, weapon, details, target, sender, tokens);
      const modifiers = [...(details.modifiers ?? []), ...rangeModifiers(actor, weapon, { ...details, longRange })];
      // Those who join in may not have the abilities that the first has chosen.
      const has = ([key]: [string, unknown]): boolean =>
        index === 0 || attacker.abilities.some((held) => held.key === key);
      const abilities = Object.fromEntries(Object.entries(details.abilities ?? {}).filter(has));
      return {
        attacker,
        target: target ? world.of(target) : null,
        weapon: wieldedBy(actor, weapon, details),
        context: contextOfStrike(weapon, details, ammunition, target),
        ammunition: ammunition?.id ?? undefined,
        defence: defenceOf(actor, weapon, details.against),
        terms: { ...details, abilities, modifiers, skill: details.skill ?? attackSkillOf(actor, weapon) },
        modifiersOfPosition() {
          const position = positionAgainst(actor, target, details, tokens, sender, (each) => world.of(each).creature);
          return positionModifiers(combatRule(actor), position, isRanged(weapon, details));
        },
      };
    });
    if (!first) throw new Refusal("noActor");
    const actors = [first, ...others].map(({ attacker }) => world.actorOf(attacker));
    return actAfterHits(transaction, actors, async () => {
      const [leader, ...rest] = [first, ...others].filter(
        ({ target }) => !target || !hasFelled(world, [world.actorOf(target)]),
      );
      if (!leader) return null;
      const count = rest.length + 1;
      const title = phrase(leader.attacker.ruleset, `Strike.title.${count === 1 ? "one" : "other"}`, { count });
      const outline = { title, img: img ?? "", seenBy: viewersFor(details.visibility, sender), anyway: details.anyway };
      return (await world.play(playStrike(world, [leader, ...rest], outline))).id;
    });
  },
);

/** One or more actors attack, on one card. */
export async function strike(
  subjects: Actor.Implementation | readonly Actor.Implementation[],
  options: StrikeOptions = {},
): Promise<Card<"strike">> {
  const actors = [...new Set([subjects].flat())].map((subject) => requirePlayable(subject));
  uuidsOf(actors);
  const { weapon: _weapon, ammunition: _ammunition, targets, powerStrike, ...details } = readOptions(Options, options);
  if (powerStrike) details.abilities = { ...details.abilities, powerStrike };
  const { weapon, ammunition } = options;
  const first = requirePlayable(actors[0]);
  if (
    weapon !== undefined &&
    weapon !== null &&
    !actors.some((actor) => weaponsOf(actor).some(({ uuid }) => uuid === weapon.uuid))
  ) {
    throw new Refusal("noWeapon", { name: first.name });
  }
  const attackers = actors.map((actor) => ({
    actor: actor.uuid,
    weapon: weaponLike(actor, weapon)?.id ?? null,
    ...(ammunition && actor === first && { ammunition: String(ammunition.id) }),
  }));
  const asked = { ...details, attackers, targets: uuidsOf(targets) };
  return withHooks("strike", first, asked, async () => {
    await landAhead(actors, asked.targets);
    return requireCard(unlessFelled(await sendStrike(asked)), "strike");
  });
}

/** Several attackers share the targets out in turn. */
export function targetFor(attacker: number, targets: readonly PlayableActor[]): PlayableActor | undefined {
  return targets[attacker % targets.length];
}

/** Whether a target is measured to be past a weapon's normal range. */
export function isFarFrom(
  actor: PlayableActor,
  weapon: Weapon | null,
  handling: Handling,
  target: PlayableActor | undefined,
  user: User.Implementation = game.user,
  tokens?: readonly string[],
): boolean {
  const distance = target && isRanged(weapon, handling) ? knownDistance(actor, target, user, tokens) : null;
  return distance !== null && bandAt(distance, reachOf(weapon, handling)) !== "within";
}

export function rangeModifiers(
  actor: PlayableActor,
  weapon: Weapon | null,
  details: Handling & { longRange?: boolean | undefined },
): NonNullable<TestRequest["modifiers"]> {
  const value = combatRule(actor).longRange;
  return value && details.longRange && isRanged(weapon, details) ? [{ label: t("Strike.longRange"), value }] : [];
}

export function weaponLike(actor: PlayableActor, wanted: StrikeOptions["weapon"]): Weapon | undefined {
  if (wanted === null) return undefined;
  const weapons = weaponsOf(actor);
  return (
    weapons.find(({ uuid }) => uuid === wanted?.uuid) ?? weapons.find(({ name }) => name === wanted?.name) ?? weapons[0]
  );
}
