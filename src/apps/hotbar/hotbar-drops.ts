import { attempt } from "../notices.ts";
import { putOnHotbar } from "./hotbar.ts";
import type { SkillDrag } from "./skill-drags.ts";

type Drop = SkillDrag | { type?: "Item"; uuid?: string };

/** The hook must answer `false` at once: a promise would let Foundry make its own macro as well. */
export function listenForHotbarDrops(): void {
  Hooks.on("hotbarDrop", (_bar, data, slot) => {
    const drop = data as Drop;
    const subject = drop.type === "RealmspireSkill" ? drop : usableItem(drop);
    if (!subject) return undefined;
    void attempt(() => putOnHotbar(subject, slot));
    return false;
  });
}

function usableItem({ type, uuid }: Exclude<Drop, SkillDrag>): Item.Implementation | null {
  const item: unknown = type === "Item" && uuid ? foundry.utils.fromUuidSync(uuid, { strict: false }) : null;
  if (!(item instanceof Item.implementation) || item.pack || !item.actor?.isCreature()) return null;
  if (!item.isType("gear")) return item.isType("weapon") || item.isType("spell") ? item : null;
  const { consumable, use } = item.system;
  return consumable || use.kind !== "none" || use.skill ? item : null;
}
