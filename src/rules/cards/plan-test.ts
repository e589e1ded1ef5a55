import * as v from "valibot";
import type { HeldAbility } from "../abilities/ability.ts";
import { gameAbilities } from "../abilities/game-abilities.ts";
import { offersIn, type Offer } from "../abilities/offers.ts";
import type { Situation } from "../abilities/situation.ts";
import { take, withOffer, type Switch, type Taking } from "../abilities/taking.ts";
import { attackerModifiersOf, conditionsAgainstAttackers, effectModifiersOf } from "../creature/effect-modifiers.ts";
import type { Ruleset } from "../games/ruleset.ts";
import type { Participant } from "../history/participant.ts";
import { LIMITS, TEXT_LENGTH_LIMIT, type Range } from "../limits.ts";
import { own } from "../records.ts";
import { Refusal } from "../refusal.ts";
import {
  bestSetup,
  setUpTest,
  UNASSISTED,
  type CreatureModifier,
  type TestChoices,
  type Tester,
} from "../tests/test-setup.ts";
import type { TestSetup } from "../tests/test.ts";
import { abilityName } from "./activation.ts";
import { burnsScore, hasActionFor } from "./costs.ts";
import { reactionsTo, type Occasion } from "./reactions.ts";
import { situationFor } from "./situations.ts";
import type { AbilityContext } from "./state.ts";
import { testName, type World } from "./world.ts";

const MODIFIERS_LIMIT = 50;

export function whole({ min, max }: Range): v.GenericSchema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
}

/** Everything that a user decides about a test. It is JSON, so that it can travel to the GM's client. */
export const TestTerms = v.object({
  /** An attribute's key here is a test of that attribute. */
  skill: v.nullish(v.string()),
  /** The best of the skill's governing attributes, unless given. */
  attribute: v.nullish(v.string()),
  modifiers: v.optional(
    v.pipe(
      v.array(
        v.strictObject({
          label: v.pipe(v.string(), v.maxLength(TEXT_LENGTH_LIMIT)),
          value: v.union([whole(LIMITS.modifier), v.picklist(["boon", "bane", "aptitude"])]),
        }),
      ),
      v.maxLength(MODIFIERS_LIMIT),
    ),
  ),
  /** The actor's own modifiers, switched on or off by id. */
  switches: v.optional(v.record(v.string(), v.boolean())),
  /** The abilities that are taken before the roll or left out, by key: true, false, or the points to pay. */
  abilities: v.optional(v.record(v.string(), v.union([v.boolean(), whole(LIMITS.amount)]))),
  required: v.nullish(whole(LIMITS.required)),
  /** In a game that rolls over one. With none, the card shows the total and the table judges. */
  dc: v.nullish(whole(LIMITS.modifier)),
  limitedBy: v.nullish(v.string()),
  /** Someone helps with an attribute that is too low to use alone. */
  assisted: v.optional(v.boolean()),
  /** Calls an attribute's roll a saving throw. */
  save: v.optional(v.boolean()),
  /** Pay before the roll for what the game offers then, such as Physical Exertion. */
  exert: v.optional(v.boolean()),
});
export type TestTerms = v.InferOutput<typeof TestTerms>;

/** The terms with every key present, so that the compiler names one that is forgotten. */
type EveryTerm = { [Key in keyof Required<TestTerms>]: TestTerms[Key] };

export interface PlannedTest {
  readonly setup: TestSetup;
  /** What is still to be paid for and carried out. Its effect on the test is already in the setup. */
  readonly offers: readonly Offer[];
  /** Lists every ability that could be taken before this test. */
  readonly switches: () => Switch[];
  readonly situation: Situation;
  readonly tester: Tester;
  readonly title: string;
}

/** The test that some terms come to. The dialog's odds and the roll both start here. It changes nothing. */
export function planTestFor(
  world: World,
  user: Participant,
  asked: TestTerms,
  context: AbilityContext = {},
): PlannedTest {
  const terms = suited(world, user, asked);
  const alone = testerIn(world, user, context);
  const { skill, switches, required, limitedBy, dc } = terms;
  const modifiers = terms.modifiers?.map((modifier, index) => ({ id: `given.${index}`, ...modifier }));
  const choices = { skill, switches, required: required ?? 0, limitedBy, dc, modifiers };
  const start = situationFor(world, user, "beforeTest", context);
  const plans = candidateAttributes(world, user, terms)
    .map((attribute) => {
      const plain = setUpTest(alone, attribute, choices);
      const auras = aurasOn(world, { subject: user, when: "beforeTest", context, known: { test: plain } });
      const tester = auras.length > 0 ? { ...alone, effectModifiers: [...alone.effectModifiers, ...auras] } : alone;
      const situation = { ...start, test: tester === alone ? plain : setUpTest(tester, attribute, choices) };
      const exertion = terms.exert && offersIn(user, situation).find((offer) => offer.held.term && !burnsScore(offer));
      const chosen = exertion ? { ...terms.abilities, [exertion.id]: true } : terms.abilities;
      const taken = withOtherSkill(tester, choices, take(user, situation, chosen));
      return {
        taken,
        tester,
        isAsAsked: !terms.exert || taken.offers.some(({ id }) => exertion && id === exertion.id),
      };
    })
    .filter(({ isAsAsked }) => isAsAsked);
  const setup = bestSetup(
    alone,
    plans.map(({ taken }) => taken.situation.test),
  );
  const { taken: plan, tester = alone } = plans.find(({ taken }) => taken.situation.test === setup) ?? {};
  if (!setup || !plan) throw cannotExert(world, user);
  const name = testName(world, user, setup.skill ?? setup.attribute);
  return {
    setup,
    offers: plan.offers,
    situation: plan.situation,
    tester,
    title: terms.save ? world.t("Test.saveOf", { name }) : name,
    // A score is burned only after the roll, where the user is asked.
    switches: () => plan.switches().filter(({ offer }) => !burnsScore(offer) && hasActionFor(user, offer)),
  };
}

/** Sets a test up again with the skill that an ability puts in its place. One that acts by itself never makes it worse. */
function withOtherSkill<Taken extends Taking<Situation & { test: TestSetup }>>(
  tester: Tester,
  choices: TestChoices,
  taken: Taken,
): Taken {
  if (taken.offers.length === 0) return taken;
  const [swap] = taken.offers.flatMap(({ results, automatic }) =>
    results.flatMap((result) =>
      result.kind === "adjustTest" && result.how === "skill" ? { key: result.skill, automatic } : [],
    ),
  );
  if (!swap) return taken;
  const skill = own(tester.skills, swap.key);
  const attributes = skill?.attributes ?? (own(tester.creature.attributes, swap.key) ? [swap.key] : []);
  const setups = attributes.map((attribute) =>
    taken.offers.reduce(withOffer, setUpTest(tester, attribute, { ...choices, skill: skill ? swap.key : null })),
  );
  const test = bestSetup(tester, swap.automatic ? [taken.situation.test, ...setups] : setups);
  return test ? Object.assign(taken, { situation: { ...taken.situation, test } }) : taken;
}

/** Refuses a test for which an ability was asked that cannot be taken, since its odds were not these. */
export function requireChosen(world: World, user: Participant, { abilities = {} }: TestTerms, plan: PlannedTest): void {
  const isOn = (id: string): boolean => plan.switches().some(({ offer, state }) => offer.id === id && state === "on");
  const [missing] = Object.entries(abilities).find(([id, choice]) => choice !== false && !isOn(id)) ?? [];
  if (missing === undefined) return;
  const held = user.abilities.find(({ key }) => key === missing);
  throw new Refusal("notNow", {
    name: world.nameOf(user),
    item: held ? abilityName(world, user.ruleset, held) : missing,
  });
}

/** An aura is a question asked at the moment of the test. One that the table must judge starts switched off. */
function aurasOn(world: World, occasion: Occasion): CreatureModifier[] {
  if (world.bystandersOf(occasion.subject).length === 0) return [];
  const reactions = reactionsTo(world, occasion).filter(
    ({ automatic, reactor }) => automatic || !world.appearanceOf(reactor).hidden,
  );
  return reactions.flatMap(({ results, label, automatic, reactor }, place) => {
    const { name, img, hidden } = world.appearanceOf(reactor);
    return results.flatMap((result, index) =>
      result.kind === "modifier"
        ? {
            id: `aura.${place}.${index}`,
            label,
            value: result.value,
            ...(result.dice && { dice: result.dice }),
            ...(hidden && { by: { name, img, hidden } }),
            optional: !automatic,
          }
        : [],
    );
  });
}

/** An attack also meets the effects of its target. They are not named, since the attacker reads them. */
function testerIn(world: World, { creature, profile }: Participant, { tags = [], other }: AbilityContext): Tester {
  const effectModifiers = effectModifiersOf(creature);
  const target = tags.includes("strike") ? world.participant(other) : null;
  for (const [index, value] of (target ? attackerModifiersOf(target.creature) : []).entries())
    effectModifiers.push({ id: `target.${index}`, label: world.t("Card.target"), value });
  // A condition has its icon on the target's token, and so can be named.
  for (const [index, { key, only, value }] of (target ? conditionsAgainstAttackers(target.creature) : []).entries()) {
    const label = world.t("Test.targetIs", { condition: world.term(creature.ruleset, `condition.${key}`) });
    if (!only || tags.includes(only)) effectModifiers.push({ id: `target.${key}#${index}`, label, value });
  }
  return { creature, skills: profile.skills, effectModifiers, fortune: profile.fortune };
}

/** The terms for the creature's game. One macro serves all games, so an option that a game has no use for is left out. */
function suited(world: World, user: Participant, terms: TestTerms): EveryTerm {
  const { ruleset, profile, creature } = user;
  const { skill, attribute, assisted, switches } = terms;
  for (const { value } of terms.modifiers ?? []) {
    const isKnown =
      value === "aptitude" ? ruleset.check?.aptitude : typeof value === "number" || ruleset.mechanic.hasEdges;
    if (!isKnown) throw new Refusal("notInGame", { option: value, game: world.term(ruleset, "name") });
  }
  const isAttribute = typeof skill === "string" && !own(profile.skills, skill) && own(creature.attributes, skill);
  const isOver = ruleset.mechanic.aim === "over";
  return {
    skill: isAttribute ? null : skill,
    attribute: isAttribute ? (attribute ?? skill) : attribute,
    modifiers: terms.modifiers,
    switches: assisted ? { ...switches, [UNASSISTED]: false } : switches,
    abilities: terms.abilities,
    required: isOver ? null : terms.required,
    dc: isOver ? terms.dc : null,
    limitedBy: terms.limitedBy,
    assisted,
    save: terms.save,
    exert: terms.exert && exertionsIn(ruleset).length > 0,
  };
}

/** The game's own abilities that are bought before a test. */
function exertionsIn(ruleset: Ruleset): HeldAbility[] {
  return gameAbilities(ruleset).filter(({ ability }) => ability.when === "beforeTest");
}

function cannotExert(world: World, user: Participant): Refusal {
  const names = exertionsIn(user.ruleset).map((held) => abilityName(world, user.ruleset, held));
  return new Refusal("cannotExert", { name: world.nameOf(user), spends: world.either(names) });
}

function candidateAttributes(world: World, user: Participant, { skill, attribute, limitedBy }: TestTerms): string[] {
  const { skills } = user.profile;
  for (const key of [skill, limitedBy]) {
    if (typeof key === "string" && !own(skills, key))
      throw new Refusal("unknownSkill", { name: world.nameOf(user), key });
  }
  if (typeof attribute === "string") {
    if (!own(user.creature.attributes, attribute))
      throw new Refusal("unknownAttribute", { name: world.nameOf(user), key: attribute });
    return [attribute];
  }
  if (typeof skill !== "string") throw new Refusal("nothingToTest");
  return skills[skill]?.attributes ?? [];
}
