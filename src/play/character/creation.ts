import { noviceOf } from "../../data/actor/novice.ts";
import type { PlayableActor } from "../../data/types.ts";
import { t } from "../../i18n.ts";
import type { LedgerEntry } from "../../rules/advancement/advancement.ts";
import { creationObstacle, scoreBudget } from "../../rules/advancement/creation.ts";
import type { KitEntry } from "../../rules/games/ruleset.ts";
import { clamp } from "../../rules/limits.ts";
import { own } from "../../rules/records.ts";
import { SYSTEM_ID } from "../../settings.ts";
import { withHooks } from "../commands/hooks.ts";
import { enqueue } from "../commands/queue.ts";
import { Refusal, requirePlayable, requireSaved } from "../commands/refusal.ts";
import { rollLuckyNumbers } from "./creation-rolls.ts";

/** Raises or lowers a stored score. Queued, so that quick clicks all count. */
export function stepScore(actor: PlayableActor, key: string, step: number): Promise<void> {
  return enqueue(async () => {
    const { creature } = actor.system;
    const { scores, creation } = creature.ruleset;
    const { min, max } = creation.standing === "default" ? scores : creation.scores;
    const score = clamp((actor.system.asPayer(creature).storedScores[key] ?? min) + step, min, max);
    await actor.update({ system: { attributes: { [key]: { score } } } });
  });
}

/** Gives an attribute one of the rolled totals. The attribute that had it takes the old score in exchange. */
export function assignScore(actor: PlayableActor, key: string, score: number): Promise<void> {
  return enqueue(async () => {
    const { storedScores } = actor.system.asPayer(actor.system.creature);
    const other = Object.keys(storedScores).find((each) => storedScores[each] === score) ?? key;
    await actor.update({ system: { attributes: { [other]: { score: storedScores[key] }, [key]: { score } } } });
  });
}

/** Hands a new character its kit and money, once, and ends creation mode. */
export async function finishCreation(subject: Actor.Implementation, kit = ""): Promise<void> {
  const actor = requirePlayable(subject);
  const { kits } = actor.system.creature.ruleset.creation;
  if (kit !== "" && !own(kits, kit)) {
    throw new Refusal("unknownKit", { key: kit, known: Object.keys(kits).join(", ") || t("Common.none") });
  }
  await withHooks("finishCreation", actor, { kit }, () => outfit(actor, kit));
}

async function outfit(actor: PlayableActor, kit: string): Promise<void> {
  if (actor.system.creating && actor.system.creature.ruleset.fortune) await rollLuckyNumbers(actor);
  await enqueue(async () => {
    const { creature, creating, money, ledger } = actor.system;
    if (!creating) return;
    const obstacle = creationObstacle(noviceOf(actor));
    if (obstacle) throw new Refusal(`creation.${obstacle}`);
    const rule = creature.ruleset.creation;
    const data = await kitItems(own(rule.kits, kit) ?? []);
    const items = data.length > 0 ? await actor.createEmbeddedDocuments("Item", data) : [];
    try {
      if (items?.length !== data.length) throw new Refusal("notSaved");
      requireSaved(
        await actor.update({
          system: { creating: false, money: money + rule.money, ledger: [...ledger, ...unspent(actor)] },
        }),
      );
    } catch (error) {
      await actor.deleteEmbeddedDocuments("Item", items?.map(({ id }) => id) ?? []);
      throw error;
    }
  });
}

/** What point buy has left over stays to be spent later. */
function unspent(actor: PlayableActor): LedgerEntry[] {
  const novice = noviceOf(actor);
  const budget = novice.ruleset.creation.pointBuy && scoreBudget(novice);
  const xp = budget ? budget.allowed - budget.spent : 0;
  const award = { id: foundry.utils.randomID(), key: "", label: t("Creation.unspent"), to: 0, refunded: false };
  return xp > 0 ? [{ ...award, kind: "award", xp }] : [];
}

export async function kitItems(entries: readonly KitEntry[]): Promise<Item.CreateData[]> {
  if (entries.length === 0) return [];
  const equipment = ((await game.packs.get(`${SYSTEM_ID}.equipment`)?.getDocuments()) ?? []) as Item.Stored[];
  return entries.map(({ identifier, quantity = 1, equipped }) => {
    const item = equipment.find((candidate) => candidate.isPhysical() && candidate.system.identifier === identifier);
    if (!item) throw new Refusal("kitMissing", { identifier });
    const data = game.items.fromCompendium(item, { clearFolder: true });
    return {
      ...data,
      system: { ...data.system, quantity, carry: equipped ? "equipped" : "carried" },
    } as Item.CreateData;
  });
}
