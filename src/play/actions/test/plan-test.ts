import * as v from "valibot";
import { VISIBILITIES } from "../../../compat/visibility.ts";
import { abilitiesOf, abilityName, asAbilityUser } from "../../../data/actor/actor-abilities.ts";
import { attackerModifiersOf } from "../../../data/actor/effect-modifiers.ts";
import type { AbilityContext } from "../../../data/card/activation.ts";
import { actorAt } from "../../../data/card/card-actors.ts";
import type { PlayableActor } from "../../../data/types.ts";
import { t, term } from "../../../i18n.ts";
import type { HeldAbility } from "../../../rules/abilities/ability.ts";
import { gameAbilities } from "../../../rules/abilities/game-abilities.ts";
import { offersIn, type AbilityUser, type Offer } from "../../../rules/abilities/offers.ts";
import { take, type Switch } from "../../../rules/abilities/taking.ts";
import type { Ruleset } from "../../../rules/games/ruleset.ts";
import { LIMITS, TEXT_LENGTH_LIMIT, type Range } from "../../../rules/limits.ts";
import { own } from "../../../rules/records.ts";
import { bestSetup, setUpTest, UNASSISTED, type Tester } from "../../../rules/tests/test-setup.ts";
import type { TestSetup } from "../../../rules/tests/test.ts";
import { burnsScore, hasActionFor } from "../../abilities/costs.ts";
import { situationOf } from "../../abilities/situations.ts";
import { Refusal } from "../../commands/refusal.ts";

const MODIFIERS_LIMIT = 50;

export function whole({ min, max }: Range): v.GenericSchema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
}

/** Everything that a user decides about a test. It is JSON, so that it can travel to the GM's client. */
export const TestRequest = v.object({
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
  visibility: v.optional(v.picklist(VISIBILITIES)),
});
export type TestRequest = v.InferOutput<typeof TestRequest>;

export interface PlannedTest {
  readonly setup: TestSetup;
  /** What is still to be paid for and carried out. Its effect on the test is already in the setup. */
  readonly offers: readonly Offer[];
  /** Every ability that could be taken before this test. */
  readonly switches: readonly Switch[];
  readonly tester: Tester;
  readonly title: string;
}

/** The test that a request comes to. The dialog's odds and the roll both start here. It changes nothing. */
export function planTest(
  actor: PlayableActor,
  asked: TestRequest,
  context: AbilityContext = {},
  user: AbilityUser = asAbilityUser(actor),
): PlannedTest {
  const { system } = actor;
  const { ruleset } = system.creature;
  const request = suited(actor, asked);
  const tester = testerIn(actor, context, user);
  const choices = {
    ...request,
    required: request.required ?? 0,
    modifiers: request.modifiers?.map((modifier, index) => ({ id: `given.${index}`, ...modifier })),
  };
  const start = situationOf(actor, "beforeTest", context);
  const plans = candidateAttributes(actor, request).flatMap((attribute) => {
    const situation = { ...start, test: setUpTest(tester, attribute, choices) };
    const exertion = request.exert && offersIn(user, situation).find((offer) => offer.held.term && !burnsScore(offer));
    const taken = take(user, situation, { ...request.abilities, ...(exertion && { [exertion.id]: true }) });
    return request.exert && !taken.offers.some(({ id }) => exertion && id === exertion.id) ? [] : [taken];
  });
  const setup = bestSetup(
    tester,
    plans.map(({ situation }) => situation.test),
  );
  const plan = plans.find(({ situation }) => situation.test === setup);
  if (!setup || !plan) throw cannotExert(actor);
  const name = setup.skill === null ? term(ruleset, `attribute.${setup.attribute}`) : system.skillLabel(setup.skill);
  // A score is burned only after the roll, where the user is asked.
  const switches = plan.switches.filter(({ offer }) => !burnsScore(offer) && hasActionFor(actor, offer));
  return { setup, offers: plan.offers, switches, tester, title: request.save ? t("Test.saveOf", { name }) : name };
}

/** Refuses a test for which an ability was asked that cannot be taken, since its odds were not these. */
export function requireChosen(actor: PlayableActor, { abilities = {} }: TestRequest, { switches }: PlannedTest): void {
  const isOn = (id: string): boolean => switches.some(({ offer, state }) => offer.id === id && state === "on");
  const [missing] = Object.entries(abilities).find(([id, choice]) => choice !== false && !isOn(id)) ?? [];
  if (missing === undefined) return;
  const held = abilitiesOf(actor).find(({ key }) => key === missing);
  throw new Refusal("notNow", {
    name: actor.name,
    item: held ? abilityName(actor.system.creature.ruleset, held) : missing,
  });
}

/** An attack also meets the effects of its target. */
function testerIn({ system }: PlayableActor, { tags = [], other }: AbilityContext, { creature }: AbilityUser): Tester {
  const tester = system.asTester(creature);
  const target = tags.includes("strike") ? actorAt(other) : null;
  return target?.isPlayable()
    ? { ...tester, effectModifiers: [...tester.effectModifiers, ...attackerModifiersOf(target)] }
    : tester;
}

/** The request in the terms of the actor's game. One macro serves all games, so an option that a game has no use for is left out. */
function suited({ system }: PlayableActor, request: TestRequest): TestRequest {
  const { ruleset } = system.creature;
  const { skill, attribute, assisted, switches } = request;
  const isOver = ruleset.mechanic.aim === "over";
  for (const { value } of request.modifiers ?? []) {
    const isKnown =
      value === "aptitude" ? ruleset.check?.aptitude : typeof value === "number" || ruleset.mechanic.hasEdges;
    if (!isKnown) throw new Refusal("notInGame", { option: value, game: term(ruleset, "name") });
  }
  const isAttribute = typeof skill === "string" && !own(system.skills, skill) && own(system.attributes, skill);
  return {
    ...request,
    ...(isOver ? { required: null } : { dc: null }),
    ...(exertionsIn(ruleset).length === 0 && { exert: false }),
    ...(isAttribute && { skill: null, attribute: attribute ?? skill }),
    ...(assisted && { switches: { ...switches, [UNASSISTED]: false } }),
  };
}

/** The game's own abilities that are bought before a test. */
function exertionsIn(ruleset: Ruleset): HeldAbility[] {
  return gameAbilities(ruleset).filter(({ ability }) => ability.when === "beforeTest");
}

function cannotExert({ name, system }: PlayableActor): Refusal {
  const { ruleset } = system.creature;
  const names = exertionsIn(ruleset).map((held) => abilityName(ruleset, held));
  return new Refusal("cannotExert", {
    name,
    spends: new Intl.ListFormat(game.i18n.lang, { type: "disjunction" }).format(names),
  });
}

function candidateAttributes({ system, name }: PlayableActor, { skill, attribute, limitedBy }: TestRequest): string[] {
  for (const key of [skill, limitedBy]) {
    if (typeof key === "string" && !own(system.skills, key)) throw new Refusal("unknownSkill", { name, key });
  }
  if (typeof attribute === "string") {
    if (!own(system.attributes, attribute)) throw new Refusal("unknownAttribute", { name, key: attribute });
    return [attribute];
  }
  if (typeof skill !== "string") throw new Refusal("nothingToTest");
  return system.skills[skill]?.attributes ?? [];
}
