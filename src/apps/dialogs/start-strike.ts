import type { Weapon } from "../../data/actor/at-hand.ts";
import type { PhysicalItem, PlayableActor } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import { isFarFrom, rangeModifiers, strike, targetFor, weaponLike } from "../../play/actions/strike.ts";
import {
  ammunitionFor,
  ammunitionOf,
  attackSkillOf,
  canGripTwice,
  canThrow,
  combatRule,
  contextOfStrike,
  defenceOf,
  hasFreeHand,
  isRanged,
  reachOf,
  type Handling,
} from "../../play/actions/weapons.ts";
import { seesNumbers } from "../../play/base/mask.ts";
import { appearanceOf } from "../../play/base/names.ts";
import { landAhead } from "../../play/cards/landing-ahead.ts";
import { objectionTo, planTest } from "../../play/cards/questions.ts";
import { asking } from "../../play/changes/foundry-world.ts";
import { positionAgainst, positionModifiers, type Position } from "../../play/combat/position.ts";
import { requireReachable } from "../../play/commands/actor-options.ts";
import type { Offer } from "../../rules/abilities/offers.ts";
import { offersAheadOfHit } from "../../rules/actions/strike.ts";
import { isDown } from "../../rules/combat/damage.ts";
import { Refusal } from "../../rules/refusal.ts";
import { costText, offerName } from "../abilities/offer-words.ts";
import { checkField, selectField, type Field } from "../base/fields.ts";
import { selectedActors, targetsBesides } from "../canvas/chosen-tokens.ts";
import { stackText } from "../words.ts";
import { askTestWith } from "./ask-test.ts";
import { distanceLines, warnIfOutOfReach, type DistanceLine } from "./distances.ts";
import { overrule } from "./overrule.ts";

type Switch = "twoHanded" | "thrown" | "longRange";
type StrikeChoices = Record<Exclude<Switch, "longRange">, boolean> & {
  /** These three are null until the user sets them, and until then they follow the map. */
  longRange: boolean | null;
  flanking: boolean | null;
  cover: boolean | null;
  against: string;
  ammunition: string;
};
/** Each of the abilities for the hit that may be bought before the roll is a choice too, under its key. */
type AheadOfHit = Partial<Record<string, unknown>>;

type Measured = StrikeChoices & { longRange: boolean };

/** Strikes at the targeted tokens. Unless the attackers are given, a selected NPC brings the other selected ones with it. */
export async function startStrike(
  actor: PlayableActor,
  weapon: Weapon | null,
  keys: { shiftKey: boolean },
  attackers: PlayableActor[] = bandOf(actor),
): Promise<void> {
  const targets = (): PlayableActor[] => {
    const others = targetsBesides(attackers);
    if (others.length > attackers.length) throw new Refusal("tooManyTargets");
    return others.map(requireReachable);
  };
  // Too many targets, or no arrows, is better said before the dialog than after it.
  const aimedAt = targets();
  const ammunition = ammunitionFor(actor, weapon)?.id ?? "";
  const stackFor = (choices: StrikeChoices): PhysicalItem | null =>
    ammunitionFor(actor, weapon, choices.ammunition || undefined);
  const leave = await overrule(
    ...attackers.map((attacker, index) => {
      const target = targetFor(index, aimedAt);
      return objectionTo(attacker, "strike", target ? [target.uuid] : []);
    }),
  );
  if (!leave) return;
  await landAhead(
    attackers,
    aimedAt.map(({ uuid }) => uuid),
  );

  const skill = attackSkillOf(actor, weapon);
  const against = defenceOf(actor, weapon) ?? "";
  const twoHanded = weapon !== null && hasFreeHand(actor, weapon);
  const name = weapon?.name ?? t("Strike.unarmed");
  const measured = (choices: StrikeChoices): Measured => {
    return { ...choices, longRange: choices.longRange ?? isFarFrom(actor, weapon, choices, targets()[0]) };
  };
  const position = (choices: StrikeChoices): Position => positionAgainst(actor, targets()[0], choices);
  const distances = (choices: StrikeChoices): DistanceLine[] =>
    distanceLines(
      attackers.flatMap((attacker, index) => {
        const target = targetFor(index, targets());
        return target ? { actor: attacker, target, reach: reachOf(weaponLike(attacker, weapon) ?? null, choices) } : [];
      }),
    );
  const answer = await askTestWith<StrikeChoices>(actor, { skill }, keys, {
    title: attackers.length > 1 ? t("Strike.together", { name, count: attackers.length }) : name,
    values: {
      ...Object.fromEntries(aheadOf(actor, weapon, {}).map(({ id }) => [id, false])),
      twoHanded,
      thrown: false,
      longRange: null,
      flanking: null,
      cover: null,
      against,
      ammunition,
    },
    folds: true,
    targets,
    distances,
    dc(choices) {
      const [target] = targets();
      return against && target ? knownDefence(target, choices.against) : undefined;
    },
    context: (choices) => contextOfStrike(weapon, choices, stackFor(choices), targets()[0]),
    fields: (choices) => [
      ...strikeFields(actor, weapon, measured(choices)),
      ...positionFields(actor, position(choices), isRanged(weapon, choices)),
    ],
    modifiers: (choices) => [
      ...rangeModifiers(actor, weapon, measured(choices)),
      ...positionModifiers(combatRule(actor), position(choices), isRanged(weapon, choices)),
    ],
  });
  if (!answer) return;
  if (keys.shiftKey) warnIfOutOfReach(distances(answer));
  await strike(attackers, {
    ...answer,
    ...leave,
    weapon,
    ammunition: stackFor(answer) ?? undefined,
    targets: targets(),
    skill: null,
    against: answer.against === against ? undefined : answer.against,
    abilities: {
      ...answer.abilities,
      ...Object.fromEntries(
        aheadOf(actor, weapon, answer).flatMap(({ id }) => ((answer as AheadOfHit)[id] ? [[id, true]] : [])),
      ),
    },
    // What the user left alone, each attacker decides for itself.
    attribute:
      answer.attribute === planTest(actor, { skill }).setup.attribute && attackers.length > 1 ? null : answer.attribute,
    longRange: answer.longRange ?? undefined,
    flanking: answer.flanking ?? undefined,
    cover: answer.cover ?? undefined,
    twoHanded: answer.twoHanded === twoHanded ? undefined : answer.twoHanded,
  });
}

/** The dialog must not let a player read off the defences of a creature whose sheet is closed to them. */
function knownDefence(target: PlayableActor, key: string): number | null {
  return seesNumbers(target.uuid, game.user, appearanceOf(target)) ? (target.system.stats[key] ?? null) : null;
}

function bandOf(actor: PlayableActor): PlayableActor[] {
  const selected = selectedActors().filter(({ type }) => type === "npc");
  const others = selected.filter(({ uuid }) => uuid !== actor.uuid);
  if (others.length === selected.length) return [actor];
  const able = others.filter(({ system }) => !isDown(system.creature));
  return [actor, ...able];
}

function strikeFields(actor: PlayableActor, weapon: Weapon | null, choices: Measured): Field[] {
  const { ruleset } = actor.system.creature;
  const stacks = ammunitionOf(actor, weapon).map(({ id, name, system }) => ({
    value: id ?? "",
    label: stackText(name, system.quantity),
  }));
  const { longRange, against = [] } = combatRule(actor);
  const ranged = isRanged(weapon, choices);
  const labels: Record<Switch, string | false | null | undefined> = {
    thrown: weapon && canThrow(weapon) && t("Strike.thrown"),
    twoHanded:
      weapon && !ranged && canGripTwice(weapon) && t("Strike.twoHanded", { dice: weapon.system.twoHandedDamage }),
    longRange: weapon && ranged && longRange !== undefined && t("Strike.beyond", weapon.system.range),
  };
  const defences = against.map((value) => ({ value, label: term(ruleset, `stat.${value}`) }));
  return [
    ...(stacks.length > 1 ? [selectField("ammunition", t("Strike.ammunition"), choices.ammunition, stacks)] : []),
    ...(defences.length > 0 ? [selectField("against", t("Item.FIELDS.against.label"), choices.against, defences)] : []),
    ...Object.entries(labels).flatMap(([key, label]) =>
      label ? [checkField(key, label, choices[key as Switch])] : [],
    ),
    ...aheadOf(actor, weapon, choices).map((offer) => {
      const label = t("Test.forCost", { name: offerName(ruleset, offer), cost: costText(ruleset, offer) });
      return checkField(offer.id, label, (choices as AheadOfHit)[offer.id] === true);
    }),
  ];
}

function positionFields(actor: PlayableActor, { flanking, cover }: Position, ranged: boolean): Field[] {
  const rule = combatRule(actor);
  return [
    ...(rule.flanking && !ranged ? [checkField("flanking", t("Strike.flanking"), flanking)] : []),
    ...(rule.cover || rule.fullCover ? [checkField("cover", t("Strike.cover"), cover !== "none")] : []),
  ];
}

function aheadOf(actor: PlayableActor, weapon: Weapon | null, handling: Handling): Offer[] {
  return asking(offersAheadOfHit)(actor, contextOfStrike(weapon, handling));
}
