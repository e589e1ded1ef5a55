import type { AbilityContext } from "../../../data/card/activation.ts";
import { appliedIn } from "../../../data/card/card-changes.ts";
import { isRowPublic, isSideOpen, sidesOf } from "../../../data/card/roll-card.ts";
import { resultOf, type Attack, type StrikeState } from "../../../data/card/strike-card-data.ts";
import type { Thrown } from "../../../data/card/test-schema.ts";
import type { PlayableActor } from "../../../data/types.ts";
import { throwDamage } from "../../../dice/damage-roll.ts";
import { t, term } from "../../../i18n.ts";
import type { PlainTag } from "../../../rules/abilities/tags.ts";
import { defencesAgainst } from "../../../rules/combat/combat.ts";
import { isDown } from "../../../rules/combat/damage.ts";
import { PHYSICAL } from "../../../rules/combat/hit.ts";
import { judgeContest } from "../../../rules/tests/contest.ts";
import { rulesetOf } from "../../../settings.ts";
import { activationsOn, takeAutomatic, throwAtHit, type HitContext } from "../../abilities/hits.ts";
import { userIn } from "../../abilities/situations.ts";
import type { Draft } from "../../cards/draft.ts";
import { answersItself, bestChoice, chooseForNpc, type CardHandler, type Choice } from "../../cards/handler.ts";
import { NO_TEST } from "../../cards/sides.ts";
import { objectionTo } from "../../combat/action-points.ts";
import { shieldOf, weaponsOf } from "../../inventory/at-hand.ts";

export const strikeHandler: CardHandler<StrikeState> = {
  choices: defences,
  passSuffices: ({ rows, sides }, index) =>
    sides[index]?.test?.dc !== null &&
    rows.some(({ by, against }) => by === index && sides[against ?? -1]?.choice === NO_TEST),

  async advance(draft) {
    const { state } = draft;
    for (const [index, attack] of state.rows.entries()) {
      await defendUnasked(draft, attack);
      const [, defender] = sidesOf(state, attack);
      const actor = draft.actor(defender?.actor);
      if (actor && !attack.damage) attack.shield = blockRatingOf(actor);
      if (!lands(state, attack) || appliedIn(state, index).length > 0) continue;
      takeAutomatic(draft, attack, hitIn(state, attack));
      const bonus = attack.bonuses.reduce((sum, { value }) => sum + value, 0);
      const hasOtherDice = activationsOn(attack).some(({ results }) =>
        results.some(({ kind }) => kind === "unarmedDice"),
      );
      attack.damage ??= hasOtherDice ? null : await throwFor(draft, attack, attack.dice, bonus);
      await throwAtHit(draft, attack);
    }
  },

  impact(state, row) {
    const attack = row as Attack;
    const { dice, damage, bonuses, shield, missDamage, damageType: type = PHYSICAL } = attack;
    const result = resultOf(state, attack);
    if (missDamage && result === "miss") {
      return {
        parts: [{ label: t("Item.FIELDS.missDamage.label"), amount: missDamage, type, ignoreArmor: true }],
        grazes: true,
      };
    }
    if (!lands(state, attack)) return null;
    return {
      parts: [
        { label: dice, amount: damage?.sum ?? 0, faces: damage?.faces, type },
        ...bonuses.map(({ label, value }) => ({ label, amount: value, type })),
      ],
      block: result === "blocked" ? shield : 0,
    };
  },

  hit: (state, row) => hitIn(state, row as Attack),
};

function hitIn(state: StrikeState, attack: Attack): HitContext {
  const [attacker, defender] = sidesOf(state, attack);
  const result = resultOf(state, attack);
  const mechanic = rulesetOf(state.ruleset)?.mechanic;
  const verdict =
    mechanic && attacker?.test && defender?.test && judgeContest(mechanic, attacker.test, defender.test, "starter");
  // With nobody to win against, a critical success is as good.
  const isCritical = verdict
    ? verdict.winner === "starter" && verdict.how === "critical"
    : attacker?.test && mechanic?.outcome(attacker.test).critical === "success";
  const tags: PlainTag[] = [];
  if (isCritical) tags.push("criticalWin");
  if (result === "blocked") tags.push("blocked");
  const shared: AbilityContext = {
    tags: ["strike", ...reachOf(state, attack)],
    damageTypes: [attack.damageType ?? PHYSICAL],
  };
  return {
    lands: result && result !== "miss",
    onHit: { ...shared, items: attacker?.context?.items },
    whenHit: { ...defender?.context, ...shared },
    tags,
  };
}

function reachOf({ sides }: StrikeState, { by, ranged }: Attack): PlainTag[] {
  if (ranged) return ["ranged"];
  return sides[by]?.context?.tags?.includes("unarmed") ? ["melee", "unarmed"] : ["melee"];
}

function blockRatingOf(actor: PlayableActor): number {
  const shield = shieldOf(actor);
  return shield ? Math.max(shield.system.protection.rating + actor.system.bonusTo("block"), 0) : 0;
}

function lands(state: StrikeState, attack: Attack): boolean {
  const result = resultOf(state, attack);
  return result === "hit" || result === "blocked";
}

/** An attack that has openly failed needs no defence. A hidden one is always answered, or the silence would tell. */
function defences(state: StrikeState, index: number, actor: PlayableActor): Choice[] {
  const attack = state.rows.find(({ against }) => against === index);
  if (!attack || (isRowPublic(state, attack) && resultOf(state, attack) === "miss")) return [];
  const { creature } = actor.system;
  const { ruleset } = creature;
  const possible =
    ruleset.combat && !isDown(creature)
      ? defencesAgainst(ruleset.combat, { ranged: attack.ranged, shield: shieldOf(actor) !== null })
      : [];
  return [
    ...possible.map(({ key, rule, suggested }): Choice => {
      const held = rule.blocks
        ? [shieldOf(actor)]
        : rule.meleeOnly
          ? weaponsOf(actor).filter(({ isInUse }) => isInUse)
          : [];
      const items = held.flatMap((item) => item?.id ?? []);
      const context = { tags: reachOf(state, attack), defence: key, items, other: state.sides[attack.by]?.actor };
      return { key, label: term(ruleset, `defence.${key}`), skill: rule.skill, suggested, action: "defence", context };
    }),
    { key: NO_TEST, label: t("Strike.noDefence"), skill: null, suggested: false },
  ];
}

/** Answers for a defender that has no choice to make, and for an NPC. */
async function defendUnasked(draft: Draft<StrikeState>, attack: Attack): Promise<void> {
  const { state } = draft;
  const { against } = attack;
  const [, defender] = sidesOf(state, attack);
  const actor = draft.actor(defender?.actor);
  if (against === null || defender?.choice !== null || !actor || !isSideOpen(state, against)) return;
  const choices = defences(state, against, actor);
  if (choices.length > 1 && !answersItself(actor)) return;
  // It may have spent its Action Points on the attacks before this one.
  const user = userIn(draft.transaction, actor);
  const best = objectionTo(actor, "defence", user.creature) ? undefined : bestChoice(actor, choices, user);
  const choice = best ?? choices.at(-1);
  if (choice) await chooseForNpc(draft, against, actor, choice);
}

async function throwFor(draft: Draft<StrikeState>, attack: Attack, dice: string, bonus: number): Promise<Thrown> {
  const open = isRowPublic(draft.state, attack);
  const roll = await throwDamage(dice, { kind: "damage", bonus }, draft.thrower(open ? null : []));
  if (open) draft.addRoll(roll, draft.state.sides[attack.by]);
  return roll.thrown;
}
