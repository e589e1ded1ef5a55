import { resultsTo, type Activation, type CardResult } from "../../data/card/activation.ts";
import type { CardChange } from "../../data/card/card-changes.ts";
import type { GroupState } from "../../data/card/group-card.ts";
import { presetFor, type RollState, type Side } from "../../data/card/roll-card.ts";
import type { PlayableActor } from "../../data/types.ts";
import { throwTest } from "../../dice/rolls.ts";
import { offersIn, type Offer } from "../../rules/abilities/offers.ts";
import { altersTest } from "../../rules/abilities/results.ts";
import { withOffer } from "../../rules/abilities/taking.ts";
import { UNASSISTED } from "../../rules/tests/test-setup.ts";
import type { Modifier, TestSetup } from "../../rules/tests/test.ts";
import { activationOf, throwResults } from "../abilities/activations.ts";
import { payFor } from "../abilities/costs.ts";
import { deliver, impactFrom } from "../abilities/impact.ts";
import { situationOf, userIn } from "../abilities/situations.ts";
import { planTest, requireChosen, type TestRequest } from "../actions/test/plan-test.ts";
import { Refusal, requirePlayable } from "../commands/refusal.ts";
import type { Draft } from "./draft.ts";
import { gmIds, sideAt } from "./sides.ts";

/** Makes a side's test, and pays for what was bought before the roll. */
export async function rollSide(
  draft: Draft<RollState>,
  index: number,
  request: TestRequest,
  seenBy: Side["seenBy"],
  fails?: Modifier,
): Promise<void> {
  const { transaction } = draft;
  const side = sideAt(draft.state, index);
  const actor = requirePlayable(draft.actor(side.actor), null);
  const preset: TestRequest = presetFor(side, request.skill) ?? {};
  const terms = side.bound && !transaction.sender.isGM ? heldTo(side.preset, request) : {};
  const modifiers = [...(preset.modifiers ?? []), ...(request.modifiers ?? [])];
  // Planned before it is paid for: Fatigue gained by paying counts from the next test on.
  const asked = { ...preset, ...request, ...terms, modifiers };
  const plan = planTest(actor, asked, side.context, userIn(transaction, actor));
  requireChosen(actor, asked, plan);
  const { setup, title } = plan;
  if (fails) setup.modifiers.push(fails);
  const switches = Object.entries({ ...asked.switches, ...(asked.assisted && { [UNASSISTED]: false }) });
  if (switches.length > 0) side.switches = switches.map(([id, on]) => ({ id, on }));
  side.title ||= title;
  side.choice ??= setup.skill ?? setup.attribute;
  const viewers = seenBy ?? ((draft.state as Partial<GroupState>).unseen?.includes(side.actor) ? gmIds() : null);
  side.seenBy = viewers && side.bound ? [...new Set([...viewers, ...gmIds()])] : viewers;
  side.gameSession = actor.system.gameSession;
  await throwSide(draft, side, actor, setup);
  for (const offer of plan.offers) await carryOut(draft, index, actor, offer);
  await takeAfterTest(draft, index, actor);
}

/** Takes an offer on a side's test that has been thrown, and then all that follows by itself. */
export async function takeAfterTest(
  draft: Draft<RollState>,
  index: number,
  actor: PlayableActor,
  chosen?: Offer,
): Promise<void> {
  const side = sideAt(draft.state, index);
  if (!side.test) return;
  const situation = { ...situationOf(actor, "afterTest", side.context), test: side.test };
  // An automatic ability for before the roll was taken or switched off then, so only `afterTest` ones are due.
  const isDue = ({ automatic, held }: Offer): boolean =>
    automatic && held.ability.when === "afterTest" && !situation.test.spends.some(({ key }) => key === held.key);
  const due = chosen ? [chosen] : offersIn(userIn(draft.transaction, actor), situation).filter(isDue);
  // The result is settled before anything follows from it.
  const offer = due.find(({ results }) => altersTest(results)) ?? due[0];
  if (!offer) return;
  side.test = withOffer(side.test, offer);
  if (offer.results.some(({ kind }) => kind === "reroll")) await throwSide(draft, side, actor, side.test);
  const carry = (): Promise<void> => carryOut(draft, index, actor, offer);
  await (altersTest(offer.results) ? carry() : inNameOf(draft, offer.held.key, carry));
  await takeAfterTest(draft, index, actor);
}

/** Marks the costs that a step adds to a card as an ability's, so that another result can take them back. */
export async function inNameOf(
  { state }: Draft<RollState>,
  key: string,
  step: () => Promise<void>,
): Promise<CardChange[]> {
  const before = state.changes.length;
  await step();
  return state.changes.slice(before).map((change) => Object.assign(change, { ability: key }));
}

/** Pays for an ability that was taken for a test, and does whatever it does besides altering that test. */
async function carryOut(draft: Draft<RollState>, index: number, actor: PlayableActor, offer: Offer): Promise<void> {
  const { state, transaction } = draft;
  const side = sideAt(state, index);
  payFor(draft, index, actor, offer);
  const { notes, ...activation } = activationOf(actor, offer);
  if (notes) side.notes = [...(side.notes ?? []), ...notes];
  const [toSelf, toOther] = [resultsTo("self", activation.results), resultsTo("target", activation.results)];
  if (toSelf.length > 0) await deliverToSelf(draft, index, actor, activation);
  if (toOther.length === 0 || !draft.actor(side.context?.other)) return;
  // The card needs a change for Undo to find the other card by.
  const made = transaction.of(actor).change({ kind: "shift" });
  state.changes.push({ ...made, kind: "cost", side: index, followed: true });
  draft.followUps.push({ side, activation: { ...activation, results: toOther }, cause: made.id });
}

/** What an ability does to its own user counts among that side's costs. What the rules refuse of it is left out. */
export async function deliverToSelf(
  draft: Draft<RollState>,
  index: number,
  actor: PlayableActor,
  activation: Activation,
): Promise<void> {
  const side = sideAt(draft.state, index);
  const results = resultsTo("self", activation.results);
  await throwResults(draft, results, side, !side.seenBy);
  // The Concentrating condition goes on first, since the effects that depend on it check for it.
  const isPlain = (result: CardResult): boolean => !("lasts" in result && result.lasts.whileGiverIs);
  for (const batch of [results.filter(isPlain), results.filter((result) => !isPlain(result))]) {
    try {
      if (batch.length === 0) continue;
      const { steps: _, ...made } = deliver(draft.transaction, actor, impactFrom(activation, side, batch));
      draft.state.changes.push({ ...made, kind: "cost", side: index });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
}

/** The terms of a GM's request. An answer that sets one of them otherwise is refused, since its odds were not these. */
function heldTo(preset: Side["preset"], request: TestRequest): Side["preset"] {
  const terms = Object.entries(preset).filter(([key, value]) => key !== "modifiers" && value !== null);
  const given: Record<string, unknown> = request;
  if (terms.some(([key, value]) => given[key] !== undefined && given[key] !== value)) throw new Refusal("group.terms");
  return Object.fromEntries(terms);
}

async function throwSide(draft: Draft<RollState>, side: Side, actor: PlayableActor, setup: TestSetup): Promise<void> {
  const roll = await throwTest(actor.system.creature.ruleset.mechanic, setup, draft.thrower(side.seenBy));
  side.test = roll.test;
  if (!side.seenBy) draft.addRoll(roll, side);
}
