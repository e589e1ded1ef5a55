import { own } from "../../rules/records.ts";
import { announced } from "../announce.ts";
import { playable, Refusal, saved } from "../refusal.ts";

/** Switches an NPC to Weak or Elite, or with null back to its base. */
export async function setTier(subject: Actor.Implementation, tier: string | null): Promise<void> {
  const actor = playable(subject);
  const tiers = actor.system.creature.ruleset.npcs?.tiers ?? {};
  if (actor.type !== "npc") throw new Refusal("notNpc", { name: actor.name });
  if (tier !== null && own(tiers, tier) === undefined) {
    throw new Refusal("unknownTier", { key: tier, known: Object.keys(tiers).join(", ") });
  }
  await announced("setTier", actor, { tier }, async () => {
    if (actor.system._source.tier !== (tier ?? "")) saved(await actor.update({ system: { tier: tier ?? "" } }));
  });
}
