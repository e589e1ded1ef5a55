import type { Audience } from "../../compat/visibility.ts";
import { isGmsNpc } from "../../data/actor/actor-abilities.ts";
import { resultsTo, type Activation } from "../../data/card/activation.ts";
import { actorAt } from "../../data/card/card-actors.ts";
import { sidesOf, type RollState, type Row, type Side } from "../../data/card/roll-card.ts";
import { isPassive, type UseState } from "../../data/card/use-card-data.ts";
import type { PlayableActor } from "../../data/types.ts";
import { t } from "../../i18n.ts";
import type { Hit } from "../../rules/combat/hit.ts";
import {
  activationsOn,
  hitOffers,
  needsOwnCard,
  takeAutomatic,
  throwAtHit,
  withActivations,
} from "../abilities/hits.ts";
import { deliver } from "../abilities/impact.ts";
import { testConcentration } from "../actions/test/concentration.ts";
import { newUseState, useHandler, type Outline } from "../actions/use/handler.ts";
import type { Transaction } from "../changes/transaction.ts";
import { Refusal } from "../commands/refusal.ts";
import { createCard, type Draft } from "./draft.ts";
import type { CardHandler } from "./handler.ts";
import { appearanceOf } from "./names.ts";
import { audienceOf, seesRow } from "./sides.ts";

// Applying a hit can set off an ability, which gets a card, which may be applied at once. So these call each other.

/** A row, by its index, and whom it is applied to. */
export interface Application {
  readonly row: number;
  readonly actor: PlayableActor;
}

interface UseCard extends Outline {
  readonly audience?: Audience;
  /** Nobody chose it: a hit or a turn set it off. */
  readonly isUnasked?: boolean;
  /** Makes the user's test and pays, before anything follows. */
  readonly begin?: (draft: Draft<UseState>) => unknown;
  /** Whether a row that has been decided is applied to its target without a click. */
  readonly appliesAtOnce?: (target: PlayableActor, draft: Draft<UseState>, row: Row) => boolean;
}

/** Plans the card of an ability, or of bare damage or healing. Resolves to its id. */
export function postUse(
  transaction: Transaction,
  { audience, begin, appliesAtOnce, isUnasked, ...outline }: UseCard,
): Promise<string> {
  const { sender } = transaction;
  const state = newUseState(outline);
  const fallback = outline.source?.type === "npc" && isPassive(state) ? t("Blow.effect") : state.title;
  const card = { type: "use" as const, state, speaker: outline.source ?? sender, fallback };
  return createCard(
    transaction,
    { ...card, audience: audience ?? (() => audienceOf(state, sender)) },
    async (draft) => {
      await begin?.(draft);
      await advanceCard(draft, useHandler);
      const due = state.rows.flatMap((row, index) => {
        const actor = draft.actor(sidesOf(state, row)[1]?.actor);
        return actor && appliesAtOnce?.(actor, draft, row) ? [{ row: index, actor }] : [];
      });
      const refusal = await applyRows(draft, useHandler, due);
      // What happens by itself must not stop the hit or the turn that it follows.
      if (refusal && !isUnasked) throw refusal;
    },
  );
}

/** For `appliesAtOnce`: the targets that the sender could apply it to. */
export function isSendersOwn(
  target: PlayableActor,
  { state, transaction: { sender } }: Draft<UseState>,
  row: Row,
): boolean {
  return seesRow(state, row, sender) && target.testUserPermission(sender, "OWNER");
}

/** Does whatever follows by itself from a card as it now stands. */
export async function advanceCard<State extends RollState>(
  draft: Draft<State>,
  handler: CardHandler<State>,
): Promise<void> {
  await handler.advance?.(draft);
  for (const { side, activation, cause } of draft.followUps.splice(0)) {
    const [source, target] = [draft.actor(side.actor), draft.actor(side.context?.other)];
    if (source && target) await postFollowUp(draft.transaction, activation, { source, target, cause }, side.seenBy);
  }
}

/** A hit that the rules refuse, such as healing for the dead, is skipped. Resolves to a refusal if all were refused. */
export async function applyRows<State extends RollState>(
  draft: Draft<State>,
  handler: CardHandler<State>,
  applications: readonly Application[],
  adjust?: Hit["adjust"],
): Promise<Refusal | undefined> {
  const refusals: Refusal[] = [];
  for (const application of applications) {
    try {
      await applyRow(draft, handler, application, adjust);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusals.push(error);
    }
  }
  return refusals.length === applications.length ? refusals[0] : undefined;
}

async function applyRow(
  draft: Draft<RollState>,
  handler: CardHandler,
  { row: index, actor }: Application,
  adjust: Hit["adjust"],
): Promise<void> {
  const { state, transaction } = draft;
  const stored = state.rows[index];
  const base = stored && handler.impact?.(state, stored);
  if (!stored || !base) return;
  const hit = handler.hit?.(state, stored);
  // A row with no target serves each victim in turn, and each has abilities of its own.
  const row = stored.against === null ? structuredClone(stored) : stored;
  if (hit?.lands && row !== stored) {
    takeAutomatic(draft, row, hit, actor);
    await throwAtHit(draft, row);
  }
  const made = deliver(transaction, actor, {
    ...(hit?.lands ? withActivations(state, row, base) : base),
    adjust: base.parts.length > 0 ? adjust : undefined,
  });
  const followUps = hit?.lands ? activationsOn(row).filter(needsOwnCard) : [];
  state.changes.push({
    ...made,
    kind: "applied",
    row: index,
    ...(row !== stored && { recipient: appearanceOf(actor, transaction.context.tokens) }),
    ...(followUps.length > 0 && { followed: true }),
  });
  await testConcentration(transaction, actor, made);

  const sides = sidesOf(state, row);
  const attacker = draft.actor(sides[0]?.actor);
  const seenBy = sides.find((side) => side?.seenBy)?.seenBy ?? null;
  for (const { when, spent: _spent, automatic: _automatic, notes: _notes, ...activation } of followUps) {
    const [source, target] = when === "onHit" ? [attacker, actor] : [actor, attacker];
    const results = activation.results.filter((result) => "to" in result);
    if (source)
      await postFollowUp(
        transaction,
        structuredClone({ ...activation, results }),
        { source, target, cause: made.id },
        seenBy,
      );
  }
}

function postFollowUp(
  transaction: Transaction,
  activation: Activation,
  { source, target, cause }: { source: PlayableActor; target: PlayableActor | null; cause: string | undefined },
  seenBy: Side["seenBy"],
): Promise<string> {
  const targets = [target && resultsTo("target", activation.results).length > 0 ? target : source];
  // With nobody on the other side, only what it does to its user is left.
  const results = target ? activation.results : resultsTo("self", activation.results);
  const { resist, ...unresisted } = activation;
  const aimed = { ...unresisted, results, ...(resist && targets[0] !== source && { resist }) };
  return postUse(transaction, {
    activation: aimed,
    source,
    targets,
    seenBy,
    cause,
    isUnasked: true,
    appliesAtOnce: hasNoChoiceLeft,
  });
}

/** A player keeps the chance to spend on a test to resist, or to take less of a hit. */
function hasNoChoiceLeft(actor: PlayableActor, { state, transaction }: Draft<UseState>, row: Row): boolean {
  // Players can write their own abilities, so what one does to another's actor waits for that owner's Apply.
  if (!actor.testUserPermission(transaction.sender, "OWNER") && !isGmsNpc(actorAt(state.sides[0]?.actor))) return false;
  if (isGmsNpc(actor)) return true;
  const hit = useHandler.hit?.(state, row);
  const party = { when: "whenHit" as const, actor, other: state.sides[0]?.actor };
  return !state.activation.resist && (!hit || hitOffers(transaction, state, row, hit, party, true).length === 0);
}
