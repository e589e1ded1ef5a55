import { abilitiesOf, abilityName, asAbilityUser } from "../../data/actor/actor-abilities.ts";
import type { AbilityContext } from "../../data/card/activation.ts";
import type { WithChanges } from "../../data/card/card-changes.ts";
import { heldAbilities } from "../../data/item/item-abilities.ts";
import type { PhysicalItem, PlayableActor } from "../../data/types.ts";
import { term } from "../../i18n.ts";
import type { HeldAbility } from "../../rules/abilities/ability.ts";
import { costsOf, pointsRange, refreshedBy, usesKey, type Refresh } from "../../rules/abilities/costs.ts";
import { offerFor, offersIn, type Offer } from "../../rules/abilities/offers.ts";
import { isDown } from "../../rules/combat/damage.ts";
import { sumAmounts, type Change } from "../../rules/creature/change.ts";
import { paying } from "../../rules/creature/payment.ts";
import { own } from "../../rules/records.ts";
import type { Draft } from "../cards/draft.ts";
import { publicName } from "../cards/names.ts";
import { actionCost, objectionTo } from "../combat/action-points.ts";
import { combatOf } from "../combat/combatants.ts";
import { Refusal, requireNumber } from "../commands/refusal.ts";
import { situationOf } from "./situations.ts";

/** The ability, and the one that was chosen to make it cheaper, whose own costs are due too. */
function partsOf({ held, via }: Offer): HeldAbility[] {
  return via ? [held, via] : [held];
}

/** All that taking an offer takes from pools and uses. */
export function costOf(actor: PlayableActor, offer: Offer): Change & { kind: "pay" } {
  const shifts = partsOf(offer).map(({ ability: { action } }) =>
    action === "none" ? undefined : actionCost(actor, action),
  );
  const shift = shifts.some(Boolean) && sumAmounts(...shifts);
  // Outside a combat no round would bring a use back.
  const spends = partsOf(offer)
    .filter(({ ability: { uses } }) => uses && (uses.back !== "round" || combatOf(actor)))
    .map(usesKey);
  return { ...paying(...offer.payments), ...(shift && { shift }), ...(spends.length > 0 && { spends }) };
}

export function itemsUsedBy({ items }: PlayableActor, offer: Offer): PhysicalItem[] {
  return partsOf(offer).flatMap((held) => {
    const item = held.ability.usesUpItem ? items.get(held.item?.id ?? "") : undefined;
    return item?.isPhysical() ? [item as PhysicalItem] : [];
  });
}

/** Pays for an offer on a card, unless it is free. */
export function payFor(draft: Draft<WithChanges>, side: number, actor: PlayableActor, offer: Offer): void {
  const cost = costOf(actor, offer);
  const [used, alsoUsed] = itemsUsedBy(actor, offer);
  if (used || Object.keys(cost).length > 1) draft.charge(side, actor, cost, used);
  if (alsoUsed) draft.charge(side, actor, { kind: "pay" }, alsoUsed);
}

/** Whether the Action Points are there, for an offer that is a button and so cannot be overruled. */
export function hasActionFor(actor: PlayableActor, offer: Offer): boolean {
  return partsOf(offer).every(({ ability: { action } }) => action === "none" || objectionTo(actor, action) === null);
}

/** The ways to use an ability for less that have to be chosen. */
export function discountsOn(actor: PlayableActor, { key }: HeldAbility, context?: AbilityContext): Offer[] {
  return offersIn(asAbilityUser(actor), situationOf(actor, "used", context)).filter(
    ({ held, via }) => via && held.key === key,
  );
}

export function burnsScore({ payments }: Offer): boolean {
  return payments.some(({ burns }) => burns !== null);
}

/** The offer for an ability that is used, or a refusal that says what stands in the way. */
export function requireOffer(
  actor: PlayableActor,
  held: HeldAbility,
  points: number | undefined,
  mayBurn: boolean,
  context?: AbilityContext,
  discount?: string,
): Offer {
  const { creature, skills, attributes } = actor.system;
  const { ruleset } = creature;
  const range = pointsRange(held.ability);
  const costs = costsOf(ruleset, held.ability, points ?? range.min);
  const blanks = { name: publicName(actor), item: abilityName(ruleset, held) };
  if (points !== undefined) requireNumber(points, range, costs[0] ? term(ruleset, `pool.${costs[0].pool}`) : "points");
  if (!abilitiesOf(actor).some(({ key }) => key === held.key)) throw new Refusal("noneLeft", blanks);

  const offer = offerFor(
    asAbilityUser(actor),
    discount ? `${held.key}+${discount}` : held.key,
    situationOf(actor, "used", context),
    points,
  );
  if (typeof offer !== "string" && (mayBurn || !burnsScore(offer))) return offer;
  if (offer === "noUses") throw new Refusal("noUses", blanks);
  if (offer === "broken") {
    const skill = held.ability.test?.skill;
    const lacksSkill = skill !== undefined && !own(skills, skill) && !own(attributes, skill);
    throw new Refusal(lacksSkill ? "itemSkill" : "brokenAbility", blanks);
  }
  if (typeof offer === "string" && offer !== "cannotPay") throw new Refusal("notNow", blanks);

  const { pool = "", amount: cost = 0 } =
    costs.find((each) => (creature.pools[each.pool]?.value ?? 0) < each.amount) ?? costs[0] ?? {};
  if (held.burns)
    throw new Refusal(offer === "cannotPay" ? offer : "mustBurn", {
      ...blanks,
      cost,
      pool: actor.system.skillLabel(held.burns),
    });
  if (pool === ruleset.fatigue?.pool && isDown(creature)) throw new Refusal("down", blanks);
  throw new Refusal("cannotPay", {
    ...blanks,
    cost,
    pool: own(creature.pools, pool) ? term(ruleset, `pool.${pool}`) : pool,
  });
}

/** The part of a Change that brings uses back, also those of items that are not at hand. */
export function refreshesAt(actor: PlayableActor, event: Refresh): { refreshes?: string[] } {
  const refreshes = refreshedBy(actor.system.creature.ruleset, actor.items.contents.flatMap(heldAbilities), event).map(
    usesKey,
  );
  return refreshes.length > 0 ? { refreshes } : {};
}
