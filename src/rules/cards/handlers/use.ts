import { contributionOf, kindOf, type AbilityOutcome, type Result } from "../../abilities/outcomes/index.ts";
import { isDown } from "../../combat/damage.ts";
import type { Participant } from "../../history/participant.ts";
import { isSame } from "../../records.ts";
import type { Modifier } from "../../tests/test.ts";
import { readsSuccesses, resistPreset, workOut, type Worked } from "../activation.ts";
import { costOn } from "../consequence.ts";
import { throwResults } from "../dice.ts";
import { answersItself, type CardHandler, type Choice, type Due } from "../handler.ts";
import { copiedEffectsOf, deedsOf, impactFrom } from "../impact.ts";
import { concentrate } from "../lasting.ts";
import { isSideOpen, sidesOf } from "../sides.ts";
import { NO_TEST, type AbilityContext, type PlainCard, type UseState } from "../state.ts";
import { actOnUser } from "../test-abilities.ts";
import { fateOf, hasPassed, missesDefence, successesOfSide } from "../verdicts.ts";
import { canTest, testName, type World } from "../world.ts";

type UseCard = PlainCard<"use">;

/** The dice of the card's own ability are thrown once for all its targets. */
const SCOPE = "use";

export const useHandler: CardHandler<UseCard> = {
  choices: resistances,

  unaskedChoice(world, card, index, target) {
    const [choice, other] = resistances(world, card, index, target);
    if (choice && !other) costOn(world, card, index, target).read(target, ["down"]);
    return !other || answersItself(target) ? choice : undefined;
  },

  passSuffices: ({ system: { activation, sides } }, index) =>
    sides[index]?.test?.dc !== null &&
    (index > 0 || (activation.outcomes.some((each) => "to" in each) && !readsSuccesses(activation))),

  /** The test to resist may read the user's Successes, also once it has been thrown. */
  update(_world, { system }) {
    if (!readsSuccesses(system.activation)) return;
    const preset = resistPreset(system.activation, successesIn(system));
    for (const [index, side] of system.sides.entries()) {
      if (!preset || !side.preset.skill || !isSideOpen(system, index)) continue;
      const isOwn = ({ label }: Modifier): boolean =>
        label !== (system.activation.resistLabel ?? system.activation.name);
      const given = (preset.modifiers ?? []).map((modifier) => ({ id: "given.resist", ...modifier }));
      if (side.test && !isSame(preset, side.preset))
        side.test = { ...side.test, modifiers: [...given, ...side.test.modifiers.filter(isOwn)] };
      side.preset = preset;
    }
  },

  /** What harms the user is the price of trying. What helps the user needs a target who was not spared. */
  consequences(world, card) {
    const { system } = card;
    const { activation, sides, rows, against } = system;
    const hasOwnPart = activation.outcomes.some(
      (each) => ("to" in each && each.to === "self") || ("concentration" in each && each.concentration),
    );
    if (!hasOwnPart || hasPassed(sides[0]) === false) return [];
    const subject = world.participantOn(card, sides[0]?.actor);
    const worked = workOutUse(world, card);
    const canSpare = activation.resist !== undefined || against !== "";
    const fates = rows.map((row) => (canSpare && row.against === null ? null : fateOf(system, row)));
    const basis = readsSuccesses(activation) ? `${successesIn(system)}` : "";
    const due = (key: string, carryOut: Due["carryOut"]): Due => ({
      key,
      basis,
      subject,
      listing: { kind: "cost", side: 0 },
      carryOut,
    });
    const ruleset = world.rulesetOf(system.ruleset);
    const ofUser = (key: string, isHarm: boolean): Due[] => {
      const isWanted = (outcome: AbilityOutcome): boolean =>
        "to" in outcome &&
        outcome.to === "self" &&
        Boolean(ruleset && kindOf(outcome).harms?.(outcome, ruleset)) === isHarm;
      const outcomes = activation.outcomes.filter(isWanted);
      const part = (): Worked =>
        workOutUse(world, { ...card, system: { ...system, activation: { ...activation, outcomes } } });
      return outcomes.length > 0 ? [due(key, (consequence) => actOnUser(consequence, card, key, part(), 0))] : [];
    };
    const mayLast =
      worked.results.some((result) => "lasts" in result && result.lasts.whileGiverIs) &&
      fates.some((fate) => fate === null || fate === "affected");
    return [
      ...(mayLast
        ? [
            due("user.concentration", (consequence) =>
              subject ? concentrate(consequence, subject, worked) : undefined,
            ),
          ]
        : []),
      ...(rows.every((row) => missesDefence(system, row)) ? [] : ofUser("user.harm", true)),
      ...(fates.includes("affected") ? ofUser("user.gain", false) : []),
    ];
  },

  /** They are thrown whatever the targets do, so that the dice say nothing of a hidden resistance. */
  *throwFor(world, card) {
    const [user] = card.system.sides;
    if (hasPassed(user) === false) return;
    yield* throwResults(card, SCOPE, workOutUse(world, card), { side: user, isOpen: !user?.seenBy }, isForTarget);
  },

  impact(world, card, index) {
    const row = card.system.rows[index];
    const fate = row && fateOf(card.system, row);
    if (fate !== "affected" && fate !== "halved") return null;
    const deeds = deedsOf(card, SCOPE, workOutUse(world, card), 0, isForTarget);
    const reaching =
      fate === "halved"
        ? deeds.filter(({ damage }) => damage)
        : [...deeds, ...copiedEffectsOf(card.system.activation, 0)];
    return reaching.length > 0 ? { ...impactFrom(world, reaching), halved: fate === "halved" } : null;
  },

  /** What one does to oneself is no hit. Only an ability that was used brings its user's other abilities along. */
  hit(world, card, index) {
    const { system } = card;
    const row = system.rows[index];
    const [user, target] = row ? sidesOf(system, row) : [];
    const context = contextOfCard(world, card);
    if (!row || !context.damageTypes?.length || user?.actor === target?.actor) return null;
    const fate = fateOf(system, row);
    return {
      lands: fate && (fate === "affected" || fate === "halved"),
      onHit: user?.context ? { ...context, items: user.context.items } : null,
      whenHit: context,
      tags: [],
    };
  },
};

export function workOutUse(world: World, { system }: UseCard): Worked {
  const { activation } = system;
  const ruleset = world.rulesetOf(system.ruleset);
  return ruleset ? workOut(activation, ruleset, successesIn(system)) : { activation, results: [] };
}

/** A card that a test or a hit set off has no test of its own, and reads the Successes of that one. */
export function successesIn({ activation, sides: [user] }: UseState): number {
  return user?.test ? successesOfSide(user) : (activation.numbers.successes ?? 0);
}

function isForTarget(result: Result): boolean {
  return "to" in result && result.to === "target";
}

function contextOfCard(world: World, card: UseCard): AbilityContext {
  const { activation, sides, isTriggered } = card.system;
  const damage = workOutUse(world, card).results.flatMap(
    (result) => (isForTarget(result) && contributionOf(result, 0).damage) || [],
  );
  const spell = sides[0]?.context?.tags?.filter((tag) => tag === "spell") ?? [];
  return {
    tags: damage.some(({ magic }) => magic) ? [...spell, "magic"] : spell,
    damageTypes: damage.map(({ type }) => type),
    // An ability that was used begins a chain, and is not counted in it.
    chain: isTriggered ? activation.chain : [],
  };
}

function resistances(world: World, card: UseCard, index: number, target: Participant): Choice[] {
  const [user] = card.system.sides;
  const skill = card.system.sides[index]?.preset.skill;
  if (!skill || (!user?.seenBy && hasPassed(user) === false)) return [];
  const none = { key: NO_TEST, skill: null, label: world.t("ItemUse.noResistance"), suggested: false };
  // A house rule may have removed the skill since.
  if (isDown(target.creature) || !canTest(target, skill)) return [none];
  const { tags = [], ...known } = contextOfCard(world, card);
  const context: AbilityContext = { ...known, tags: [...tags, "resisting"], other: user?.actor };
  return [{ key: skill, skill, label: testName(world, target, skill), suggested: true, context }, none];
}
