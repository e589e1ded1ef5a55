import * as v from "valibot";
import { actorAt } from "../../../data/card/card-actors.ts";
import { newRollState, type Side } from "../../../data/card/roll-card.ts";
import type { Attack } from "../../../data/card/strike-card-data.ts";
import type { Card, PlayableActor } from "../../../data/types.ts";
import { counted, t, term } from "../../../i18n.ts";
import { ACTION_ENTRIES } from "../../cards/answer.ts";
import { requireRollCard } from "../../cards/roll-cards.ts";
import { requireSameGame } from "../../cards/same-game.ts";
import {
  addSide,
  audienceOf,
  NO_TEST,
  opponentsAt,
  rollSide,
  sideFor,
  SIDES_LIMIT,
  uuidsOf,
  viewersFor,
} from "../../cards/sides.ts";
import { createCard } from "../../changes/draft.ts";
import { actionCost, objectionTo, throwUnlessOverridden } from "../../combat/action-points.ts";
import { roundOf } from "../../combat/round.ts";
import { withHooks } from "../../commands/hooks.ts";
import { Refusal, requirePlayable } from "../../commands/refusal.ts";
import { command } from "../../commands/relay.ts";
import { weaponsOf, type Weapon } from "../../inventory/at-hand.ts";
import { Documents, readOptions, type TestRequest } from "../test/plan-test.ts";
import { strikeHandler } from "./handler.ts";
import { empower } from "./power-strike.ts";
import { ammunitionFor, attackSkillOf, combatRule, damageOf, defenceOf, isRanged, type Handling } from "./weapons.ts";

const Switch = v.optional(v.boolean());
const Manner = v.object({
  ...ACTION_ENTRIES,
  twoHanded: Switch,
  thrown: Switch,
  longRange: Switch,
  powerStrike: Switch,
  /** The defence to attack, in a game that has them. */
  against: v.optional(v.string()),
});

const Options = v.object({ ...Manner.entries, weapon: Documents, targets: Documents });

export type StrikeOptions = v.InferInput<typeof Manner> & {
  /** Null is unarmed. An attacker that has no such weapon uses its first, as all do if none is given. */
  readonly weapon?: Item.Implementation | null | undefined;
  /** Several attackers share them out in turn. */
  readonly targets?: Actor.Implementation | readonly Actor.Implementation[] | undefined;
};

const askStrike = command(
  "strike",
  v.object({
    ...Manner.entries,
    attackers: v.pipe(
      v.array(v.object({ actor: v.string(), weapon: v.nullable(v.string()) })),
      v.maxLength(SIDES_LIMIT),
    ),
    targets: v.pipe(v.array(v.string()), v.maxLength(SIDES_LIMIT)),
  }),
  ({ attackers, targets: uuids, ...manner }, request) => {
    const targets = opponentsAt(uuids);
    const plans = attackers.map(({ actor: uuid, weapon: id }, index) => {
      const actor = requirePlayable(actorAt(uuid), request.sender);
      const weapon = weaponsOf(actor).find((item) => item.id === id) ?? null;
      if (id !== null && !weapon) throw new Refusal("noWeapon", { name: actor.name });
      const target = targets[index % targets.length];
      if (target) requireSameGame(actor, target);
      return { actor, weapon, target };
    });
    const [first] = plans;
    if (!first) throw new Refusal("noActor");
    if (targets.length > plans.length) throw new Refusal("tooManyTargets");

    const state = newRollState<Attack>(
      first.actor.system.ruleset,
      counted("Strike.title", plans.length),
      first.weapon?.img ?? "",
    );
    return createCard(state, request, async (draft) => {
      for (const { actor, weapon, target } of plans) {
        throwUnlessOverridden(objectionTo(actor, "strike"), manner.anyway);
        const ammunition = ammunitionFor(actor, weapon);
        const by = addSide(state, { ...sideFor(actor), title: weapon?.name ?? t("Strike.unarmed") });
        const defence = defenceOf(actor, weapon, manner.against);
        const against = target ? addSide(state, defender(target, defence)) : null;
        const attack = {
          by,
          against,
          ...damageOf(actor, weapon, manner),
          damage: null,
          powerDice: null,
          powerDamage: null,
          shield: 0,
        };
        state.rows.push(attack);
        const modifiers = [...(manner.modifiers ?? []), ...rangeModifiers(actor, weapon, manner)];
        const dc = target && defence ? target.system.stats[defence] : manner.dc;
        const test = { ...manner, skill: manner.skill ?? attackSkillOf(actor, weapon), dc, modifiers };
        await rollSide(draft, by, test, viewersFor(manner.visibility, request.sender));
        await draft.charge(
          actor,
          actionCost(actor, "strike"),
          { side: by, attack: roundOf(actor) !== null },
          ammunition,
        );
        if (manner.powerStrike) await empower(draft, attack, actor);
      }
      await strikeHandler.advance?.(draft);
      return {
        type: "strike",
        speaker: first.actor,
        fallback: state.title,
        audience: audienceOf(state, request.sender),
      };
    });
  },
);

/** One or more actors attack, on one card. */
export async function strike(
  subjects: Actor.Implementation | readonly Actor.Implementation[],
  options: StrikeOptions = {},
): Promise<Card<"strike">> {
  const actors = [...new Set([subjects].flat())].map((subject) => requirePlayable(subject));
  const { weapon: _, targets, ...manner } = readOptions(Options, options);
  const { weapon } = options;
  const first = requirePlayable(actors[0]);
  if (
    weapon !== undefined &&
    weapon !== null &&
    !actors.some((actor) => weaponsOf(actor).some(({ uuid }) => uuid === weapon.uuid))
  ) {
    throw new Refusal("noWeapon", { name: first.name });
  }
  const attackers = actors.map((actor) => ({ actor: actor.uuid, weapon: weaponLike(actor, weapon)?.id ?? null }));
  const details = { ...manner, attackers, targets: uuidsOf(targets) };
  return withHooks("strike", first, details, async () =>
    requireRollCard(game.messages.get(await askStrike(details)), "strike"),
  );
}

export function rangeModifiers(
  actor: PlayableActor,
  weapon: Weapon | null,
  manner: Handling & { longRange?: boolean | undefined },
): NonNullable<TestRequest["modifiers"]> {
  const value = combatRule(actor).longRange;
  return value && manner.longRange && isRanged(weapon, manner) ? [{ label: t("Strike.longRange"), value }] : [];
}

/** In a game where nobody rolls against an attack, the target has nothing to answer. */
function defender(target: PlayableActor, defence: string | undefined): Side {
  if (combatRule(target).automation.defences) return sideFor(target);
  return {
    ...sideFor(target),
    choice: NO_TEST,
    title: defence ? term(target.system.creature.ruleset, `stat.${defence}`) : "",
  };
}

function weaponLike(actor: PlayableActor, wanted: StrikeOptions["weapon"]): Weapon | undefined {
  if (wanted === null) return undefined;
  const weapons = weaponsOf(actor);
  return (
    weapons.find(({ uuid }) => uuid === wanted?.uuid) ?? weapons.find(({ name }) => name === wanted?.name) ?? weapons[0]
  );
}
