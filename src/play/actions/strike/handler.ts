import { isRowPublic, isSideOpen, sidesOf } from "../../../data/card/roll-card.ts";
import { resultOf, type Attack, type StrikeState } from "../../../data/card/strike-card-data.ts";
import type { Thrown } from "../../../data/card/test-schema.ts";
import type { PlayableActor } from "../../../data/types.ts";
import { throwDamage } from "../../../dice/damage-roll.ts";
import { t, term } from "../../../i18n.ts";
import { defencesAgainst } from "../../../rules/combat/combat.ts";
import { isDown } from "../../../rules/combat/damage.ts";
import type { Draft } from "../../cards/draft.ts";
import { answersItself, bestChoice, chooseForNpc, type CardHandler, type Choice } from "../../cards/handler.ts";
import { NO_TEST } from "../../cards/sides.ts";
import { objectionTo } from "../../combat/action-points.ts";
import { shieldOf } from "./weapons.ts";

export const strikeHandler: CardHandler<StrikeState> = {
  choices: defences,
  passSuffices: ({ rows, sides }, index) =>
    sides[index]?.test?.dc !== null &&
    rows.some(({ by, against }) => by === index && sides[against ?? -1]?.choice === NO_TEST),

  async advance(draft) {
    const { state } = draft;
    for (const attack of state.rows) {
      await defendUnasked(draft, attack);
      const [, defender] = sidesOf(state, attack);
      const actor = draft.actor(defender?.actor);
      if (actor && !attack.damage) attack.shield = shieldOf(actor)?.rating ?? 0;
      if (!lands(state, attack)) continue;
      const bonus = attack.bonuses.reduce((sum, { value }) => sum + value, 0);
      attack.damage ??= await throwFor(draft, attack, attack.dice, bonus);
      if (attack.powerDice) attack.powerDamage ??= await throwFor(draft, attack, attack.powerDice, 0);
    }
  },

  pendingDamage(state, row) {
    const attack = state.rows[row];
    if (attack?.missDamage && resultOf(state, attack) === "miss") {
      const amount = attack.missDamage;
      return {
        kind: "damage",
        parts: [{ label: t("Item.FIELDS.missDamage.label"), value: amount }],
        amount,
        ignoreArmor: true,
        grazes: true,
      };
    }
    if (!attack?.damage || !lands(state, attack)) return null;
    const { dice, damage, bonuses, powerDice, powerDamage, shield } = attack;
    const game = { id: state.ruleset };
    const parts = [
      { label: dice, value: damage.sum, faces: damage.faces },
      ...bonuses,
      ...(powerDamage
        ? [{ label: `${term(game, "powerStrike")} ${powerDice}`, value: powerDamage.sum, faces: powerDamage.faces }]
        : []),
      ...(resultOf(state, attack) === "blocked" ? [{ label: t("Strike.shield"), value: 0 - shield }] : []),
    ];
    return {
      kind: "damage",
      parts,
      amount: Math.max(
        parts.reduce((sum, { value }) => sum + value, 0),
        0,
      ),
    };
  },
};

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
      return { key, label: term(ruleset, `defence.${key}`), skill: rule.skill, suggested, action: "defence" };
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
  const creature = draft.transaction.creature(actor);
  const best = objectionTo(actor, "defence", creature) ? undefined : bestChoice(actor, choices, creature);
  const choice = best ?? choices.at(-1);
  if (choice) await chooseForNpc(draft, against, actor, choice);
}

async function throwFor(draft: Draft<StrikeState>, attack: Attack, dice: string, bonus: number): Promise<Thrown> {
  const open = isRowPublic(draft.state, attack);
  const roll = await throwDamage(dice, { kind: "damage", bonus }, draft.thrower(open ? null : []));
  if (open) draft.addRoll(roll, draft.state.sides[attack.by]);
  return roll.thrown;
}
