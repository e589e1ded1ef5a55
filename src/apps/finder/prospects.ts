import { learnerOf, perkOf } from "../../data/actor/learner.ts";
import type { Holder, ItemOf } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import { roomOf } from "../../play/inventory/holders.ts";
import { TRAITS_PACK } from "../../play/inventory/library.ts";
import { isUsable } from "../../rules/abilities/ability.ts";
import { costsOf, pointsRange } from "../../rules/abilities/costs.ts";
import { balanceOf, offerFor, type Learner } from "../../rules/advancement/advancement.ts";
import { kindOf, type ItemListing } from "./listing.ts";

export const FITS = ["qualifies", "affords", "carries"] as const;
export type Fit = (typeof FITS)[number];

/** How one entry stands with one actor. */
export interface Prospect {
  /** How the actor would get it: free, for money, or for XP. */
  readonly way: "add" | "buy" | "learn";
  readonly cost: number;
  /** How many of it the actor has. */
  readonly held: number;
  /** Why it does not fit, for each way in which it does not. */
  readonly misfits: Partial<Record<Fit, string>>;
}

/** What the rules of advancement know of a character whose perks cost XP. Null for any other actor. */
export function perkBuyer(actor: Holder | null): Learner | null {
  if (actor?.type !== "character" || actor.pack || !actor.isPlayable()) return null;
  const rule = actor.system.creature.ruleset.advancement;
  return rule?.prices.perk ? learnerOf(actor, rule) : null;
}

/** Characters pay the listed price, and everybody pays a merchant. */
export function paysMoney(actor: Holder, atShop: boolean): boolean {
  return atShop || (actor.type === "character" && !actor.pack);
}

/** Reads the actor once, and gives a function that judges any number of entries. */
export function prospectsFor(actor: Holder, atShop: boolean): (listing: ItemListing) => Prospect {
  const held = new Map<string, number>();
  for (const item of actor.items) {
    held.set(kindOf(item), (held.get(kindOf(item)) ?? 0) + (item.isPhysical() ? item.system.quantity : 1));
  }
  const [learner, room, pays] = [perkBuyer(actor), roomOf(actor), paysMoney(actor, atShop)];
  const xpLeft = learner ? balanceOf(learner).left : 0;

  return (listing) => {
    const { subject: item, kind, price, load } = listing;
    const count = held.get(kind) ?? 0;
    if (learner && item.isType("perk")) return { ...perkProspect(learner, xpLeft, item), held: count };
    const cost = pays ? (price ?? 0) : 0;
    const missing = cost - actor.system.money;
    const misfits = {
      qualifies: item.type === "spell" ? spellMisfit(actor, listing) : undefined,
      affords: missing > 0 ? t("Shop.short", { missing }) : undefined,
      carries: room !== null && load !== null && load > room ? t("Finder.tooHeavy") : undefined,
    };
    return { way: cost > 0 || atShop ? "buy" : "add", cost, held: count, misfits };
  };
}

function perkProspect(learner: Learner, xpLeft: number, item: ItemOf<"perk">): Omit<Prospect, "held"> {
  if (item.pack === TRAITS_PACK) return { way: "add", cost: 0, misfits: { qualifies: t("Finder.forMonsters") } };
  const { price, obstacle } = offerFor(learner, { kind: "perk", perk: perkOf(item) });
  const xp = term(learner.ruleset, "xp");
  const misfits = {
    qualifies: obstacle && obstacle !== "xp" ? t(`Refusal.advance.${obstacle}`, { xp }) : undefined,
    affords: price > xpLeft ? t("Refusal.advance.xp", { xp }) : undefined,
  };
  return { way: "learn", cost: price, misfits };
}

/** A caster does not qualify for a spell that costs more than their pool holds when it is full. */
function spellMisfit(actor: Holder, { shown }: ItemListing): string | undefined {
  const ability = shown.abilities.find(isUsable);
  if (!ability || !actor.isPlayable()) return undefined;
  const { ruleset } = actor.system.creature;
  const short = costsOf(ruleset, ability, pointsRange(ability).min).find(
    ({ pool, amount }) => pool === ruleset.magic?.pool && amount > (actor.system.pools[pool]?.max ?? 0),
  );
  return short && t("Finder.poolTooSmall", { name: actor.name, pool: term(ruleset, `pool.${short.pool}`) });
}
