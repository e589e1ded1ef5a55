import * as v from "valibot";
import { VISIBILITIES } from "../../../compat/visibility.ts";
import type { PlayableActor } from "../../../data/types.ts";
import { t, term } from "../../../i18n.ts";
import type { Ruleset } from "../../../rules/games/ruleset.ts";
import { LIMITS, TEXT_LENGTH_LIMIT, type Range } from "../../../rules/limits.ts";
import { own } from "../../../rules/records.ts";
import { offersBefore, withSpend, type Offer } from "../../../rules/tests/spends.ts";
import { bestSetup, setUpTest, UNASSISTED } from "../../../rules/tests/test-setup.ts";
import type { TestSetup } from "../../../rules/tests/test.ts";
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
  /** What is still to be paid for; its effect is already in the setup. */
  readonly offer: Offer | null;
  readonly title: string;
}

/** The test that a request comes to. The dialog's odds and the roll both start here. It changes nothing. */
export function planTest(actor: PlayableActor, asked: TestRequest, creature = actor.system.creature): PlannedTest {
  const { system } = actor;
  const { ruleset } = system.creature;
  const request = suited(actor, asked);
  const tester = system.asTester(creature);
  const choices = {
    ...request,
    required: request.required ?? 0,
    modifiers: request.modifiers?.map((modifier, index) => ({ id: `given.${index}`, ...modifier })),
  };
  const plans = new Map<TestSetup, Offer | null>();
  for (const attribute of candidateAttributes(actor, request)) {
    const setup = setUpTest(tester, attribute, choices);
    const offer = request.exert ? exertionOn(actor, setup, creature) : null;
    if (offer) plans.set(withSpend(setup, offer), offer);
    else if (!request.exert) plans.set(setup, null);
  }
  const setup = bestSetup(tester, [...plans.keys()]);
  if (!setup) throw cannotExert(actor);
  const name = setup.skill === null ? term(ruleset, `attribute.${setup.attribute}`) : system.skillLabel(setup.skill);
  return { setup, offer: plans.get(setup) ?? null, title: request.save ? t("Test.saveOf", { name }) : name };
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

export function exertionOn({ system }: PlayableActor, setup: TestSetup, creature = system.creature): Offer | null {
  return offersBefore(system.asPayer(creature), setup).find(({ payment }) => !payment.burns) ?? null;
}

function exertionsIn({ spends }: Ruleset): string[] {
  return Object.keys(spends).filter((key) => spends[key]?.kind === "modifier");
}

function cannotExert({ name, system }: PlayableActor): Refusal {
  const { ruleset } = system.creature;
  const names = exertionsIn(ruleset).map((key) => term(ruleset, `spend.${key}`));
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
