import { own } from "../../rules/records.ts";
import { Refusal } from "../../rules/refusal.ts";
import { withHooks } from "../base/hooks.ts";
import { requirePlayable, requireSaved } from "../base/checks.ts";

/** Switches an NPC to Weak or Elite, or with null back to its base. */
export async function setTier(subject: Actor.Implementation, tier: string | null): Promise<void> {
  const actor = requirePlayable(subject);
  const tiers = actor.system.creature.ruleset.npcs?.tiers ?? {};
  if (actor.type !== "npc") throw new Refusal("notNpc", { name: actor.name });
  if (tier !== null && own(tiers, tier) === undefined) {
    throw new Refusal("unknownTier", { key: tier, known: Object.keys(tiers).join(", ") });
  }
  await withHooks("setTier", actor, { tier }, async () => {
    if (actor.system._source.tier !== (tier ?? "")) requireSaved(await actor.update({ system: { tier: tier ?? "" } }));
  });
}
