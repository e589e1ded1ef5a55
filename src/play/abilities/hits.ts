import {
  isUnthrown,
  resultsTo,
  thrownFor,
  totalOf,
  type AbilityContext,
  type HitActivation,
} from "../../data/card/activation.ts";
import { isRowPublic, sidesOf, type RollState, type Row, type Side } from "../../data/card/roll-card.ts";
import type { PlayableActor } from "../../data/types.ts";
import { term } from "../../i18n.ts";
import { isAutomatic } from "../../rules/abilities/ability.ts";
import { offersIn, spentOn, type Offer } from "../../rules/abilities/offers.ts";
import type { Situation } from "../../rules/abilities/situation.ts";
import { matchesResult, tagsOf, type PlainTag } from "../../rules/abilities/tags.ts";
import { take } from "../../rules/abilities/taking.ts";
import { PHYSICAL, type Guard } from "../../rules/combat/hit.ts";
import type { Draft } from "../cards/draft.ts";
import type { Transaction } from "../changes/transaction.ts";
import { activationOf, countSuccesses, itemAbility, throwResults } from "./activations.ts";
import { payFor } from "./costs.ts";
import { diceOf, type Consequence, type Impact, type Part } from "./impact.ts";
import { situationOf, userIn } from "./situations.ts";

export type HitMoment = HitActivation["when"];

/** A row that deals damage, as abilities see it. */
export interface HitContext {
  /** Null while that depends on an answer. */
  readonly lands: boolean | null;
  /** What each side's abilities know of it, apart from the dice. With no `onHit`, the attacker's abilities do not act. */
  readonly onHit: AbilityContext | null;
  readonly whenHit: AbilityContext;
  /** What follows from the dice, such as a Critical Win. */
  readonly tags: readonly PlainTag[];
  readonly chain?: readonly string[] | undefined;
}

/** One side of a hit. */
export interface Party {
  readonly when: HitMoment;
  readonly actor: PlayableActor;
  /** The UUID of the other side's actor. */
  readonly other: string | undefined;
}

export function sideIndexAt({ by, against }: Row, when: HitMoment): number {
  return (when === "onHit" ? by : against) ?? -1;
}

export function activationsOn({ activations = [] }: Row): HitActivation[] {
  return activations.filter(({ lapsed }) => !lapsed);
}

/** What one side may still choose. For a user who cannot see the result, nothing in it depends on the dice. */
export function hitOffers(
  transaction: Transaction | null,
  state: RollState,
  row: Row,
  hit: HitContext,
  party: Party,
  seesResult: boolean,
  points: Record<string, number> = {},
): Offer[] {
  const situation = situationAt(state, row, seesResult ? hit : { ...hit, tags: [] }, party);
  if (!situation) return [];
  const user = userIn(transaction, party.actor, hit[party.when] ?? {});
  return offersIn(user, seesResult ? situation : { ...situation, test: undefined }, points).filter(
    ({ automatic }) => !automatic,
  );
}

export function takeAtHit(draft: Draft<RollState>, row: Row, { when, actor }: Party, offer: Offer): void {
  payFor(draft, sideIndexAt(row, when), actor, offer);
  const automatic = !offer.via && isAutomatic(offer.held.ability);
  (row.activations ??= []).push({
    ...activationOf(actor, offer, draft.transaction.context.tokens),
    when,
    spent: spentOn(offer),
    ...(automatic && { automatic }),
  });
}

/** Brings the abilities of a hit that has landed up to date with its result, and takes those that act by themselves. */
export function takeAutomatic(draft: Draft<RollState>, row: Row, hit: HitContext, target?: PlayableActor): void {
  const [source, targetSide] = sidesOf(draft.state, row);
  const actors = { onHit: draft.actor(source?.actor), whenHit: target ?? draft.actor(targetSide?.actor) };
  for (const each of row.activations ?? []) if (each.automatic) each.lapsed = true;
  for (const when of ["onHit", "whenHit"] as const) {
    const actor = actors[when];
    const party = actor && { when, actor, other: when === "onHit" ? actors.whenHit?.uuid : source?.actor };
    const situation = party && situationAt(draft.state, row, hit, party);
    if (!party || !situation) continue;
    const tags = tagsOf(party.actor.system.creature, situation);
    for (const each of row.activations?.filter((other) => other.when === when) ?? []) {
      countSuccesses(party.actor, each, situation);
      const held = !each.automatic && itemAbility(party.actor, each.key);
      if (held && matchesResult(held.ability.tags, tags)) delete each.lapsed;
      else if (held) each.lapsed = true;
    }
    for (const offer of take(userIn(draft.transaction, party.actor, hit[when] ?? {}), situation).offers) {
      const earlier = row.activations?.find((each) => each.lapsed && each.when === when && each.key === offer.held.key);
      if (earlier) delete earlier.lapsed;
      else takeAtHit(draft, row, party, offer);
    }
  }
}

/** Throws the dice of all that is part of the hit itself. */
export async function throwAtHit(draft: Draft<RollState>, row: Row): Promise<void> {
  for (const activation of activationsOn(row)) {
    const results = activation.results.filter((result) => !("to" in result) || !needsOwnCard(activation));
    await throwResults(
      draft,
      results,
      draft.state.sides[sideIndexAt(row, activation.when)],
      isRowPublic(draft.state, row),
    );
  }
}

/** Whether it does more than can be applied with the hit: a second hit, a test to resist, or anything to the attacker. */
export function needsOwnCard({ when, resist, results }: HitActivation): boolean {
  const toAttacker = resultsTo(when === "onHit" ? "self" : "target", results);
  const lasting = results.filter((result) => "to" in result);
  return (
    lasting.length > 0 &&
    (resist !== undefined || toAttacker.length > 0 || lasting.some(({ kind }) => kind === "damage"))
  );
}

/** A row's own impact, with what the abilities of both sides add to it. */
export function withActivations(state: RollState, row: Row, impact: Impact): Impact {
  const [first] = impact.parts;
  const parts: Part[] = [...impact.parts];
  const guards: Guard[] = [];
  const others: Consequence[] = [...(impact.others ?? [])];
  for (const activation of activationsOn(row)) {
    const name = activation.name || term({ id: state.ruleset }, activation.key);
    const giver: Side | undefined = state.sides[sideIndexAt(row, activation.when)];
    for (const result of activation.results.filter((each) => !isUnthrown(each))) {
      const part = {
        ...first,
        label: `${name} ${diceOf(result)}`.trim(),
        amount: totalOf(result),
        faces: thrownFor(result)?.faces,
        type: first?.type ?? PHYSICAL,
      };
      if (result.kind === "extraDamage") parts.push({ ...part, type: result.type ?? part.type });
      else if (result.kind === "unarmedDice") parts[0] = part;
      else if (result.kind === "lessDamage")
        guards.push({ of: result.of, label: name, value: typeof result.by === "string" ? result.by : 0 - part.amount });
      else if (!needsOwnCard(activation)) others.push({ result, activation, giver });
    }
  }
  return { ...impact, parts, guards, others };
}

function situationAt(state: RollState, row: Row, hit: HitContext, { when, actor, other }: Party): Situation | null {
  const context = hit[when];
  if (!context) return null;
  // What was paid for is not sold again, even if it has lapsed.
  const activations = row.activations?.filter(({ lapsed, automatic }) => !lapsed || !automatic) ?? [];
  const added = activationsOn(row).flatMap(({ results }) =>
    results.flatMap((result) => (result.kind === "extraDamage" && result.type) || []),
  );
  const tags = [...(context.tags ?? []), ...hit.tags];
  return {
    ...situationOf(actor, when, { ...context, tags, other, damageTypes: [...(context.damageTypes ?? []), ...added] }),
    test: state.sides[sideIndexAt(row, when)]?.test ?? undefined,
    taken: activations.flatMap((each) => (each.when === when ? each.spent : [])),
    chain: hit.chain,
  };
}
