import * as v from "valibot";
import { chosenVisibility, VISIBILITIES } from "../../compat/visibility.ts";
import { actorAt } from "../../data/card/card-actors.ts";
import type { Card, PlayableActor } from "../../data/types.ts";
import type { Rolling } from "../../rules/cards/dice.ts";
import { ROLL } from "../../rules/cards/handlers/request.ts";
import { whole } from "../../rules/cards/plan-test.ts";
import { playOut } from "../../rules/cards/play-out.ts";
import { rollSide } from "../../rules/cards/roll-side.ts";
import { sideAt } from "../../rules/cards/sides.ts";
import type { PlainCard, RequestState, Side } from "../../rules/cards/state.ts";
import type { World } from "../../rules/cards/world.ts";
import { isDown } from "../../rules/combat/damage.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { own } from "../../rules/records.ts";
import { Refusal } from "../../rules/refusal.ts";
import { isSameName } from "../../rules/text/fold.ts";
import { viewersFor } from "../base/audience.ts";
import { idOf, requireGm } from "../base/checks.ts";
import { withHooks } from "../base/hooks.ts";
import { requireCard } from "../cards/messages.ts";
import { planTest, TestRequest } from "../cards/questions.ts";
import { editedCard } from "../cards/roll-cards.ts";
import { command } from "../commands/command.ts";
import { Documents, readOptions } from "../commands/options.ts";
import { answerers, chosen, gather, GROUP_ENTRIES, newGroupState, tokenName, Uuids, type Actors } from "./members.ts";
import { waitingSides } from "./waiting-sides.ts";

const Terms = v.omit(TestRequest, ["switches", "abilities", "exert", "visibility"]);

const Options = v.object({
  ...Terms.entries,
  ...GROUP_ENTRIES,
  /** The game in whose numbers the test is set; that of the first actor who can make it, unless given. */
  ruleset: v.optional(v.string()),
  secret: v.optional(v.boolean()),
});
type TestOptions = v.InferInput<typeof Options>;

export const TASK_RANGES = { goal: { min: 1, max: 9999 }, attempts: { min: 1, max: 99 } };

const TASK_ENTRIES = {
  goal: v.nullish(whole(TASK_RANGES.goal), null),
  attempts: v.nullish(whole(TASK_RANGES.attempts), null),
  help: v.optional(v.boolean(), false),
};

const AskOptions = v.object({ ...Options.entries, ...TASK_ENTRIES, rivals: Documents });
export type RequestOptions = v.InferInput<typeof AskOptions>;

const sendRequest = command(
  "request",
  v.object({ ...Options.entries, ...TASK_ENTRIES, actors: Uuids, rivals: v.optional(Uuids), rolled: v.boolean() }),
  async (
    { actors, rolled, secret, note, visibility, ruleset: given, goal, attempts, rivals, help, ...terms },
    transaction,
  ) => {
    const { sender, world } = transaction;
    if (secret && !rolled) throw new Refusal("group.secretRequest");
    if (goal === null && (attempts !== null || rivals)) throw new Refusal("group.noGoal");
    const [skill, limitedBy] = [terms.skill, terms.limitedBy].map((key) => skillFinder(key, actors));
    let ruleset = given;
    const group = gather(actors, sender, (actor) => {
      if (actor.system.ruleset !== (ruleset ?? actor.system.ruleset))
        throw new Refusal("otherGame", { name: actor.name });
      if (goal !== null && isDown(actor.system.creature)) throw new Refusal("down", { name: tokenName(actor) });
      const preset = { ...terms, skill: skill?.(actor) ?? null, ...(limitedBy && { limitedBy: limitedBy(actor) }) };
      const { title } = planTest(actor, preset);
      ruleset = actor.system.ruleset;
      return { title, preset };
    });
    const [first] = group.members;
    const uuids = group.members.map(({ actor }) => actor.uuid);
    if (goal !== null) requireTaskTerms(first.actor.system.creature.ruleset, uuids, { dc: terms.dc, rivals });
    const state: RequestState = {
      ...newGroupState(world, group, first.plan.title, note, ({ preset }) => preset),
      goal,
      attempts,
      rivals: rivals ?? [],
      help,
    };

    const viewers = viewersFor(secret && visibility === "public" ? "gm" : visibility, sender);
    const audience = rolled && viewers ? { whisper: viewers, blind: false } : answerers(group, visibility, sender);
    const card = { id: world.newId(), type: "request" as const, system: state };
    world.post(card, { audience, speaker: null });
    await world.play(rollFor(world, card, rolled ? [...state.sides.keys()] : [], viewers));
    return card.id;
  },
);

const sendAbsent = command(
  "rollForAbsent",
  v.object({ card: v.string(), visibility: v.picklist(VISIBILITIES) }),
  ({ card: id, visibility }, transaction) => {
    const { sender, world } = transaction;
    const card = requireCard(id, "request");
    requireGm(sender);
    const waiting = waitingSides(card, sender);
    if (waiting.length === 0) throw new Refusal("nothingToAnswer");
    return world.play(rollFor(world, editedCard(transaction, card), waiting, viewersFor(visibility, sender)));
  },
);

const sendReveal = command("revealTest", v.object({ card: v.string() }), ({ card: id }, transaction) => {
  const card = requireCard(id, "request");
  requireGm(transaction.sender);
  const { sides, unseen } = editedCard(transaction, card).system;
  for (const side of sides) if (!unseen.includes(side.actor)) side.seenBy = null;
  transaction.update(card, { whisper: [] });
});

export function requireTaskTerms(
  { mechanic }: Ruleset,
  uuids: readonly string[],
  { dc, rivals }: { dc: number | null | undefined; rivals: readonly string[] | undefined },
): void {
  if (mechanic.inputs.includes("dc") && typeof dc !== "number") throw new Refusal("group.taskNeedsDc");
  if (rivals && new Set(uuids.map((uuid) => rivals.includes(uuid))).size < 2) throw new Refusal("group.oneSided");
}

/**
 * Finds each actor's key for the skill that is asked for. A custom skill is known by its name, since two actors may have
 * it under two keys, or two skills under one. A key means the skill of the first actor who has it.
 */
function skillFinder(
  asked: string | null | undefined,
  uuids: readonly string[],
): ((actor: PlayableActor) => string) | null {
  if (!asked) return null;
  const skills = uuids.map(actorAt).flatMap((actor) => (actor?.isPlayable() ? [actor.system.skills] : []));
  const isName = skills.some((each) => Object.values(each).some(({ label }) => label === asked));
  const name = (!isName && skills.map((each) => own(each, asked)).find(Boolean)?.label) || asked;
  return ({ system, name: owner }) => {
    if ((own(system.skills, asked) && !system.skills[asked]?.label) || own(system.attributes, asked)) return asked;
    const key = Object.keys(system.skills).find((each) => isSameName(system.skillLabel(each), name));
    if (key === undefined) throw new Refusal("unknownSkill", { name: owner, key: name });
    return key;
  };
}

function* rollFor(world: World, card: PlainCard<"request">, indexes: number[], seenBy: Side["seenBy"]): Rolling {
  for (const index of indexes) {
    const side = sideAt(card.system, index);
    const tester = world.participantOn(card, side.actor);
    if (!tester) throw new Refusal("noActor");
    side.choice = ROLL;
    yield* rollSide(world, card, index, tester, { terms: { skill: side.preset.skill }, seenBy });
  }
  yield* playOut(world, card);
}

function put(
  action: string,
  details: TestOptions & { actors: string[]; rivals?: string[] },
  rolled: boolean,
): Promise<Card<"request">> {
  if (!details.skill && !details.attribute) throw new Refusal("nothingToTest");
  return withHooks(action, null, details, async () =>
    requireCard(await sendRequest({ ...details, rolled }), "request"),
  );
}

/** Asks the actors' owners for a test. Their results gather on one card, and with a goal they add up. */
export async function request(actors: Actors, options: RequestOptions): Promise<Card<"request">> {
  const uuids = chosen(actors);
  const { rivals: given, ...terms } = readOptions(AskOptions, options);
  if (!given) return put("request", { ...terms, actors: uuids }, false);
  const rivals = chosen(given as Actors);
  return put("request", { ...terms, actors: [...new Set([...uuids, ...rivals])], rivals }, false);
}

/** Rolls one test for all the actors at once, on one card. */
export async function groupTest(actors: Actors, options: TestOptions): Promise<Card<"request">> {
  return put("groupTest", { actors: chosen(actors), ...readOptions(Options, options) }, true);
}

/** Rolls for everyone on a request who has not answered. */
export async function rollForAbsent(message: ChatMessage.Implementation): Promise<Card<"request">> {
  const card = requireCard(message, "request");
  return withHooks("rollForAbsent", null, { message: card }, async () => {
    await sendAbsent({ card: idOf(card), visibility: chosenVisibility() });
    return card;
  });
}

/** Shows a secret test to everyone, but for the sides of hidden tokens. */
export function revealTest(card: Card<"request">): Promise<void> {
  return sendReveal({ card: idOf(card) });
}
