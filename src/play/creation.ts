import type { CreatureActor } from "../documents/actor.ts";
import { clamp } from "../rules/limits.ts";
import { own } from "../rules/records.ts";
import type { KitEntry } from "../rules/ruleset.ts";
import { SYSTEM_ID } from "../settings.ts";
import { serially } from "./queue.ts";
import { Refusal, saved } from "./refusal.ts";

/** Raises or lowers a stored score. Queued, so that quick clicks all count. */
export function stepScore(actor: CreatureActor, key: string, step: number): Promise<void> {
  return serially(async () => {
    const { creature } = actor.system;
    if (!creature) return;
    const { min, max } = creature.ruleset.scores;
    const score = clamp((actor.system.asPayer(creature).storedScores[key] ?? min) + step, min, max);
    await actor.update({ system: { attributes: { [key]: { score } } } });
  });
}

/** Hands a new character its kit and money, once, and ends creation mode. */
export function finishCreation(actor: CreatureActor, kit: string): Promise<void> {
  return serially(async () => {
    const { creature, creating, money } = actor.system;
    if (!creature || !creating) return;
    const rule = creature.ruleset.creation;
    const data = await kitItems(own(rule.kits, kit) ?? []);
    const items = data.length > 0 ? await actor.createEmbeddedDocuments("Item", data) : [];
    try {
      if (items?.length !== data.length) throw new Refusal("notSaved");
      saved(await actor.update({ system: { creating: false, money: money + rule.money } }));
    } catch (error) {
      await actor.deleteEmbeddedDocuments("Item", items?.map(({ id }) => id) ?? []);
      throw error;
    }
  });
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
