import * as v from "valibot";
import { learnerOf, perkOf } from "../../data/actor/learner.ts";
import { actorAt } from "../../data/card/card-actors.ts";
import type { ItemOf, PlayableActor } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import { PURCHASE_KINDS, type PurchaseKind } from "../../rules/advancement/advancement-rule.ts";
import {
  balanceOf,
  offerFor,
  refundObstacle,
  type Learner,
  type LedgerEntry,
} from "../../rules/advancement/advancement.ts";
import { LIMITS, TEXT_LENGTH_LIMIT } from "../../rules/limits.ts";
import { own } from "../../rules/records.ts";
import { readOptions } from "../actions/test/plan-test.ts";
import { withHooks } from "../commands/hooks.ts";
import { Refusal, requireNumber, requirePlayable, requireSaved } from "../commands/refusal.ts";
import { command } from "../commands/relay.ts";
import { copyOf } from "../inventory/library.ts";

export const AWARD_RANGE = { min: -LIMITS.amount.max, max: LIMITS.amount.max };

const Purchase = v.object({
  kind: v.picklist(PURCHASE_KINDS),
  /** An attribute's or a skill's key, or a perk's UUID. */
  key: v.string(),
  /** A GM's gift, with no price, cap or requirement. */
  free: v.optional(v.boolean(), false),
});
export type Purchase = v.InferInput<typeof Purchase>;

const askAward = command(
  "awardXp",
  v.object({
    uuid: v.string(),
    xp: v.pipe(v.number(), v.safeInteger()),
    label: v.pipe(v.string(), v.maxLength(TEXT_LENGTH_LIMIT)),
  }),
  async ({ uuid, xp, label }, { id, sender }) => {
    if (!sender.isGM) throw new Refusal("gmOnly");
    const actor = requirePlayable(actorAt(uuid), sender);
    const state = requireLearner(actor);
    if (state.rule.earned) throw new Refusal("advance.none", { name: actor.name });
    if (balanceOf(state).left + xp < 0) throw new Refusal("advance.spent");
    // The rest that an improvement needs comes after what pays for it.
    const change = state.rule.improvements && xp > 0 ? { rested: false } : {};
    return record(actor, { id, kind: "award", key: "", label, xp, to: 0, refunded: false }, change);
  },
);

const askBuy = command(
  "buy",
  v.object({
    uuid: v.string(),
    ...Purchase.entries,
    seen: v.number(),
  }),
  async ({ uuid, kind, key, free, seen }, { id, sender }) => {
    const actor = requirePlayable(actorAt(uuid), sender);
    if (free && !sender.isGM) throw new Refusal("gmOnly");
    if (seen !== purchasesOf(actor, kind)) throw new Refusal("advance.movedOn");
    const source = kind === "perk" ? await perkAt(key, sender) : null;
    const perk = source && perkOf(source);
    const state = requireLearner(actor);
    if (!perk && own(kind === "skill" ? state.ranks : state.scores, key) === undefined) {
      throw new Refusal(kind === "skill" ? "unknownSkill" : "unknownAttribute", { name: actor.name, key });
    }
    const { price, to, obstacle } = offerFor(
      state,
      perk ? { kind: "perk", perk } : { kind: kind === "skill" ? kind : "attribute", key },
    );
    if (obstacle && (!free || obstacle === "highest"))
      throw new Refusal(`advance.${obstacle}`, { xp: term(state.ruleset, "xp") });

    const entry = {
      id,
      kind,
      key: perk?.key ?? key,
      label: perk?.name ?? "",
      xp: free ? 0 : price,
      to,
      refunded: false,
    };
    return recordPurchase(actor, entry, source && copyOf(source as Item.Stored));
  },
);

const askRefund = command(
  "refund",
  v.object({ uuid: v.string(), id: v.string() }),
  async ({ uuid, id }, { sender }) => {
    const actor = requirePlayable(actorAt(uuid), sender);
    const { ledger } = actor.system._source;
    const entry = ledger.find((each) => each.id === id && !each.refunded);
    if (!entry) throw new Refusal("advance.noEntry");
    if (!mayRefund(entry, sender)) throw new Refusal("gmOnly");
    const obstacle = refundObstacle(requireLearner(actor), entry);
    if (obstacle) throw new Refusal(`advance.${obstacle}`);

    const refunded = { ...entry, refunded: true };
    const system = { ...stepped(actor, entry, -1), ledger: ledger.map((each) => (each === entry ? refunded : each)) };
    requireSaved(await actor.update({ system }));
    try {
      const item = actor.items.get(id);
      if (item) requireSaved(await item.delete());
    } catch (error) {
      await actor.update({ system: { ledger } });
      throw error;
    }
    return refunded;
  },
);

/** A negative amount takes XP away. `refund` takes the award back. */
export async function awardXp(subject: Actor.Implementation, amount: number, reason = ""): Promise<LedgerEntry> {
  const actor = requirePlayable(subject);
  const award = { xp: requireNumber(amount, AWARD_RANGE, t("Advance.xp")), label: reason };
  return withHooks("awardXp", actor, { amount, reason }, () => askAward({ uuid: actor.uuid, ...award }));
}

/** Buys one point, one rank or one perk. The request says what its sender saw, so that a double click buys once. */
export async function buy(subject: Actor.Implementation, purchase: Purchase): Promise<LedgerEntry> {
  const actor = requirePlayable(subject);
  const { kind, key, free } = readOptions(Purchase, purchase);
  const request = { uuid: actor.uuid, kind, key, free, seen: purchasesOf(actor, kind) };
  return withHooks("buy", actor, { kind, key, free }, () => askBuy(request));
}

export async function refund(subject: Actor.Implementation, id: string): Promise<LedgerEntry> {
  const actor = requirePlayable(subject);
  return withHooks("refund", actor, { id }, () => askRefund({ uuid: actor.uuid, id }));
}

/** What a GM gave, only a GM takes back. */
export function mayRefund({ kind, xp }: LedgerEntry, user: User.Implementation): boolean {
  return user.isGM || (kind !== "award" && xp > 0);
}

export function requireLearner(actor: PlayableActor): Learner {
  const rule = actor.system.creature.ruleset.advancement;
  if (!rule || actor.type !== "character") throw new Refusal("advance.none", { name: actor.name });
  return learnerOf(actor, rule);
}

function purchasesOf({ system }: PlayableActor, kind: PurchaseKind): number {
  return system.ledger.filter((entry) => entry.kind === kind).length;
}

/** Writes a purchase into the ledger, with all that it raises and the item that it brings. */
export async function recordPurchase(
  actor: PlayableActor,
  entry: LedgerEntry,
  brings: object | null,
): Promise<LedgerEntry> {
  const data = brings && ({ ...brings, _id: entry.id } as Item.CreateData);
  const item = data && requireSaved(await Item.implementation.create(data, { parent: actor, keepId: true }));
  return record(actor, entry, stepped(actor, entry, 1)).catch(async (error: unknown) => {
    await item?.delete();
    throw error;
  });
}

async function record(actor: PlayableActor, entry: LedgerEntry, change: object = {}): Promise<LedgerEntry> {
  const { ledger } = actor.system._source;
  if (ledger.some(({ id }) => id === entry.id)) return entry;
  requireSaved(await actor.update({ system: { ...change, ledger: [...ledger, entry] } }));
  return entry;
}

/** Moves what is stored by a step, so that an ancestry, an effect or a GM's edit since is left as it is. */
function stepped({ system }: PlayableActor, { kind, key, picks = [key], levels }: LedgerEntry, step: number): object {
  const { attributes, skills } = system._source;
  // A house rule may have raised the lowest level above the stored one.
  const { level } = system.creature;
  const { scores, advancement } = system.creature.ruleset;
  const raised = kind === "improvement" ? advancement?.improvements?.kinds[key]?.raises?.kind : kind;
  const each = (change: (pick: string) => object): object =>
    Object.fromEntries(picks.map((pick) => [pick, change(pick)]));
  return {
    ...(levels && { level: level + step }),
    ...(raised === "attribute" && {
      attributes: each((pick) => ({ score: Math.max((attributes[pick]?.score ?? scores.initial) + step, scores.min) })),
    }),
    ...(raised === "skill" &&
      picks.every((pick) => own(system.skills, pick)) && {
        skills: each((pick) => ({ rank: Math.max((skills[pick]?.rank ?? 0) + step, 0) })),
      }),
  };
}

async function perkAt(uuid: string, user: User.Implementation): Promise<ItemOf<"perk">> {
  const item: unknown = await foundry.utils.fromUuid(uuid);
  if (item instanceof Item.implementation && item.isType("perk") && item.testUserPermission(user, "LIMITED"))
    return item;
  throw new Refusal("advance.noPerk", { uuid });
}
