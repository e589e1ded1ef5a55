import type { HeldAbility } from "../abilities/ability.ts";
import { refreshedBy, usesKey, type Refresh } from "../abilities/costs.ts";
import type { Offer } from "../abilities/offers.ts";
import type { CombatAction } from "../combat/combat.ts";
import { isDown } from "../combat/damage.ts";
import { FREE_PREFIX, STRIKE_LIMIT, type Forbiddable } from "../creature/effect-keys.ts";
import { paying } from "../creature/payment.ts";
import type { ChangeOfKind } from "../history/change.ts";
import type { Participant } from "../history/participant.ts";
import type { RoundAction } from "../history/vitals.ts";
import { sumAmounts } from "../records.ts";
import { Refusal } from "../refusal.ts";
import type { Consequence } from "./consequence.ts";
import { prohibitionOf, prohibitionOfTargets } from "./prohibitions.ts";
import { readOffer } from "./situations.ts";
import type { Price } from "./state.ts";
import type { World } from "./world.ts";

/** An ability's plain `action` takes one Action Point. */
type Action = CombatAction | "action";

/** What an effect could forbid, to keep a creature from each action. */
const DEEDS: Record<Action | "none", readonly Forbiddable[]> = {
  none: [],
  action: ["action"],
  strike: ["strike", "action"],
  spell: ["spell", "action"],
  defence: ["defence"],
};

/** Whether an effect lets a creature take an action without an Action Point, and beyond the limit of a round. */
export function isFreeAction({ creature }: Participant, action: Action): boolean {
  return creature.hasToggle(FREE_PREFIX + action);
}

/** What an action takes from a creature's pools. It takes nothing outside a combat, where no round would refill them. */
export function actionCost(participant: Participant, action: Action): Record<string, number> | undefined {
  if (isFreeAction(participant, action)) return undefined;
  const [{ combat }, fight] = [participant.ruleset, participant.combat];
  const cost = action === "action" ? 1 : combat?.actions?.costs[action];
  if (!cost || !combat?.actions || !combat.automation.actionPoints || !fight) return undefined;
  return { [combat.actions.pool]: 0 - cost };
}

/** What a creature has done in this round of which a round allows only so much. */
export function actionsThisRound({ vitals, combat }: Participant): RoundAction[] {
  return vitals.actions.filter((each) => each.combat === combat?.id && each.round === combat.round);
}

/** The part of a cost that counts an action against this round. Outside a combat there is none. */
export function counting({ combat }: Participant, action: string, distance?: number): { counts?: RoundAction } {
  return combat ? { counts: { combat: combat.id, round: combat.round, action, ...(distance && { distance }) } } : {};
}

/** Why a creature should not take an action now. These limits are our defaults, so a user may go ahead anyway. */
export function limitOn(
  participant: Participant,
  action: Action | "none",
): "down" | "forbidden" | "noActions" | "attackLimit" | null {
  const { creature } = participant;
  if (isDown(creature)) return "down";
  if (DEEDS[action].some((deed) => creature.cannot(deed))) return "forbidden";
  const cost = action === "none" ? undefined : actionCost(participant, action);
  for (const pool in cost) if ((creature.pools[pool]?.value ?? 0) + (cost[pool] ?? 0) < 0) return "noActions";
  const limit = action === "strike" && !isFreeAction(participant, action) ? strikesAllowed(participant) : undefined;
  if (limit === undefined) return null;
  return actionsThisRound(participant).filter((each) => each.action === "strike").length < limit ? null : "attackLimit";
}

/** How many Strikes a round allows a creature, in a game that counts them. */
function strikesAllowed({ ruleset: { combat }, creature }: Participant): number | undefined {
  const usual = combat?.automation.actionPoints ? combat.attacksPerRound : undefined;
  return usual === undefined ? undefined : Math.max(usual + Math.round(creature.state.adjust[STRIKE_LIMIT] ?? 0), 0);
}

/** The reason of `limitOn` in words, or else why it should not attack the targets with these UUIDs. */
export function objectionFor(
  world: World,
  participant: Participant,
  action: Action | "none",
  targets: readonly string[] = [],
): Refusal | null {
  const reason = limitOn(participant, action);
  if (!reason) return prohibitionOfTargets(world, participant, targets);
  if (reason === "forbidden") return prohibitionOf(world, participant, DEEDS[action]);
  const { ruleset } = participant;
  const { actions } = ruleset.combat ?? {};
  const pool = actions && { pool: world.term(ruleset, `pool.${actions.pool}`) };
  return new Refusal(reason, { name: world.nameOf(participant), limit: strikesAllowed(participant) ?? 0, ...pool });
}

export function throwUnlessOverridden(objection: Refusal | null, anyway: boolean | undefined): void {
  if (objection && !anyway) throw objection;
}

/** The ability, and the one that was chosen to make it cheaper, whose own costs are due too. */
function abilitiesIn({ held, via }: Offer): HeldAbility[] {
  return via ? [held, via] : [held];
}

/** All that taking an offer takes from pools, uses and items. */
export function priceOfOffer(payer: Participant, offer: Offer): Price & { change: ChangeOfKind<"pay"> } {
  const change = paying(...offer.payments);
  const items: string[] = [];
  for (const held of abilitiesIn(offer)) {
    const { action, uses, usesUpItem } = held.ability;
    const shift = action !== "none" && actionCost(payer, action);
    if (shift) change.shift = sumAmounts(change.shift, shift);
    // Outside a combat no round would bring a use back.
    if (uses && (uses.back !== "round" || payer.combat)) change.spends = [...(change.spends ?? []), usesKey(held)];
    if (usesUpItem && held.item && payer.profile.item(held.item.id)?.isPhysical) items.push(held.item.id);
  }
  return { change, items };
}

export function isFree({ change, items }: Price): boolean {
  return items.length === 0 && Object.keys(change).length === 1;
}

export function payPrice(consequence: Consequence, payer: Participant, price: Price): void {
  if (isFree(price)) return;
  const [first, ...others] = price.items;
  consequence.demand(payer, price.change, first === undefined ? undefined : { id: first });
  for (const id of others) consequence.demand(payer, { kind: "pay" }, { id });
}

/** Pays for an offer that was chosen, and records what allowed it. */
export function payFor(consequence: Consequence, payer: Participant, offer: Offer, other?: Participant | null): void {
  readOffer(consequence, payer, offer, other);
  payPrice(consequence, payer, priceOfOffer(payer, offer));
}

/** Whether the Action Points are there, for an offer that is a button and so cannot be overruled. */
export function hasActionFor(payer: Participant, offer: Offer): boolean {
  return abilitiesIn(offer).every(({ ability: { action } }) => action === "none" || limitOn(payer, action) === null);
}

export function burnsScore({ payments }: Offer): boolean {
  return payments.some(({ burns }) => burns !== null);
}

/** The part of a change that brings uses back, also those of items that are not at hand. */
export function refreshesAt({ ruleset, profile }: Participant, event: Refresh): { refreshes?: string[] } {
  const refreshes =
    profile.limitedAbilities.length > 0 ? refreshedBy(ruleset, profile.limitedAbilities, event).map(usesKey) : [];
  return refreshes.length > 0 ? { refreshes } : {};
}
