import * as v from "valibot";
import type { Audience } from "../../../compat/visibility.ts";
import { abilitiesOf } from "../../../data/actor/actor-abilities.ts";
import { actorAt } from "../../../data/card/card-actors.ts";
import { newRollState, sidesOf, type Side } from "../../../data/card/roll-card.ts";
import type { Attack, StrikeState } from "../../../data/card/strike-card-data.ts";
import type { Card, PhysicalItem, PlayableActor } from "../../../data/types.ts";
import { counted, t, term } from "../../../i18n.ts";
import { POWER_STRIKE } from "../../../rules/abilities/game-abilities.ts";
import { bandAt } from "../../../rules/combat/distance.ts";
import { burnsScore } from "../../abilities/costs.ts";
import { hitOffers, takeAtHit } from "../../abilities/hits.ts";
import { ACTION_ENTRIES } from "../../cards/answer.ts";
import { advanceCard } from "../../cards/consequences.ts";
import { createCard, requireCard, type Draft } from "../../cards/draft.ts";
import { publicName } from "../../cards/names.ts";
import { rollSide } from "../../cards/roll-side.ts";
import { requireSameGame } from "../../cards/same-game.ts";
import {
  addSide,
  audienceOf,
  NO_TEST,
  opponentsAt,
  sideFor,
  SIDES_LIMIT,
  SideUuids,
  uuidsOf,
  viewersFor,
} from "../../cards/sides.ts";
import { actionCost, objectionTo, throwUnlessOverridden } from "../../combat/action-points.ts";
import { combatOf } from "../../combat/combatants.ts";
import { distanceBetween } from "../../combat/measure.ts";
import { countAction } from "../../combat/round-counters.ts";
import { command } from "../../commands/command.ts";
import { withHooks } from "../../commands/hooks.ts";
import { Documents, readOptions, Switch } from "../../commands/options.ts";
import { Refusal, requirePlayable } from "../../commands/refusal.ts";
import { weaponsOf, type Weapon } from "../../inventory/at-hand.ts";
import type { TestRequest } from "../test/plan-test.ts";
import { strikeHandler } from "./handler.ts";
import {
  ammunitionFor,
  attackSkillOf,
  combatRule,
  contextOfStrike,
  damageOf,
  defenceOf,
  isRanged,
  reachOf,
  type Handling,
} from "./weapons.ts";

const StrikeDetails = v.object({
  ...ACTION_ENTRIES,
  twoHanded: Switch,
  thrown: Switch,
  /** Measured for each attacker, unless given. */
  longRange: Switch,
  powerStrike: Switch,
  /** The defence to attack, in a game that has them. */
  against: v.optional(v.string()),
});

const Options = v.object({ ...StrikeDetails.entries, weapon: Documents, ammunition: Documents, targets: Documents });

export type StrikeOptions = v.InferInput<typeof StrikeDetails> & {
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
  ({ attackers, targets: uuids, ...details }, transaction) => {
    const { sender } = transaction;
    if (new Set(attackers.map(({ actor }) => actor)).size < attackers.length)
      throw new Refusal("badRequest", { problem: "attackers" });
    const targets = opponentsAt(uuids);
    const plans = attackers.map(({ actor: uuid, weapon: id, ammunition }, index) => {
      const actor = requirePlayable(actorAt(uuid), sender);
      const weapon = weaponsOf(actor).find((item) => item.id === id) ?? null;
      if (id !== null && !weapon) throw new Refusal("noWeapon", { name: actor.name });
      const target = targetFor(index, targets);
      if (target) requireSameGame(actor, target);
      return { actor, weapon, target, stack: ammunition };
    });
    const [first] = plans;
    if (!first) throw new Refusal("noActor");
    if (targets.length > plans.length) throw new Refusal("tooManyTargets");

    const state = newRollState<Attack>(
      first.actor.system.ruleset,
      counted("Strike.title", plans.length),
      first.weapon?.img ?? "",
    );
    const audience = (): Audience => audienceOf(state, sender);
    const card = { type: "strike" as const, state, speaker: first.actor, fallback: state.title, audience };
    return createCard(transaction, card, async (draft) => {
      for (const { actor, weapon, target, stack } of plans) {
        throwUnlessOverridden(objectionTo(actor, "strike"), details.anyway);
        const ammunition = ammunitionFor(actor, weapon, stack);
        const context = contextOfStrike(weapon, details, ammunition, target);
        const by = addSide(state, { ...sideFor(actor), title: weapon?.name ?? t("Strike.unarmed"), context });
        const defence = defenceOf(actor, weapon, details.against);
        const against = target ? addSide(state, defender(target, defence)) : null;
        const attack = { by, against, ...damageOf(actor, weapon, details), damage: null, shield: 0 };
        state.rows.push(attack);
        const longRange = details.longRange ?? isFarFrom(actor, weapon, details, target, transaction.context.tokens);
        const modifiers = [...(details.modifiers ?? []), ...rangeModifiers(actor, weapon, { ...details, longRange })];
        const dc = target && defence ? target.system.stats[defence] : details.dc;
        // Those who join in may not have the abilities that the first has chosen.
        const has = ([id]: [string, unknown]): boolean =>
          actor === first.actor || abilitiesOf(actor).some(({ key }) => key === id);
        const abilities = Object.fromEntries(Object.entries(details.abilities ?? {}).filter(has));
        const test = { ...details, abilities, skill: details.skill ?? attackSkillOf(actor, weapon), dc, modifiers };
        await rollSide(draft, by, test, viewersFor(details.visibility, sender));
        payForStrike(draft, by, actor, ammunition);
        if (details.powerStrike) addPowerStrike(draft, attack, actor);
      }
      await advanceCard(draft, strikeHandler);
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
  const { weapon: _weapon, ammunition: _ammunition, targets, ...details } = readOptions(Options, options);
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
  return withHooks("strike", first, asked, async () => requireCard(await sendStrike(asked), "strike"));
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
  tokens?: readonly string[],
): boolean {
  const distance = target && isRanged(weapon, handling) ? distanceBetween(actor, target, tokens) : null;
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

/** One that is chosen before the roll is paid for whether it hits or not. */
function addPowerStrike(draft: Draft<StrikeState>, attack: Attack, actor: PlayableActor): void {
  const { state, transaction } = draft;
  const party = { when: "onHit" as const, actor, other: sidesOf(state, attack)[1]?.actor };
  const hit = strikeHandler.hit?.(state, attack);
  const offer = hit && hitOffers(transaction, state, attack, hit, party, false).find(({ id }) => id === POWER_STRIKE);
  if (offer && !burnsScore(offer)) return takeAtHit(draft, attack, party, offer);
  const [price] = abilitiesOf(actor).find(({ key }) => key === POWER_STRIKE)?.ability.prices ?? [];
  if (!price || attack.ranged) throw new Refusal("noPowerStrike");
  const pool = term(actor.system.creature.ruleset, `pool.${price.pool}`);
  throw new Refusal("cannotPay", { name: publicName(actor), cost: price.amount, pool });
}

function payForStrike(
  draft: Draft<StrikeState>,
  side: number,
  actor: PlayableActor,
  ammunition: PhysicalItem | null,
): void {
  const shift = actionCost(actor, "strike");
  const isCounted = combatRule(actor).attacksPerRound !== undefined && combatOf(actor) !== undefined;
  if (!shift && !ammunition && !isCounted) return;
  const { id } = draft.charge(side, actor, { kind: "pay", shift }, ammunition);
  if (isCounted) countAction(draft.transaction, actor, id, "strike");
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

export function weaponLike(actor: PlayableActor, wanted: StrikeOptions["weapon"]): Weapon | undefined {
  if (wanted === null) return undefined;
  const weapons = weaponsOf(actor);
  return (
    weapons.find(({ uuid }) => uuid === wanted?.uuid) ?? weapons.find(({ name }) => name === wanted?.name) ?? weapons[0]
  );
}
