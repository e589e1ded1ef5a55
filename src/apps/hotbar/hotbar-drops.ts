import { onDemand } from "../../on-demand.ts";
import { hasUse } from "../abilities/item-text.ts";
import { attempt } from "../notices.ts";
import type { SkillDrag, UnarmedDrag } from "./skill-drags.ts";

const { putOnHotbar } = onDemand(() => import("./hotbar.ts"));

type OtherDrop = { type?: "Item"; uuid?: string };

/** The hook must answer `false` at once: a promise would let Foundry make its own macro as well. */
export function listenForHotbarDrops(): void {
  Hooks.on("hotbarDrop", (bar, data, slot) => {
    // Foundry looks at the lock only after this hook.
    if (bar.locked) return undefined;
    const drop = data as SkillDrag | UnarmedDrag | OtherDrop;
    const subject = drop.type === "RealmspireSkill" || drop.type === "RealmspireUnarmed" ? drop : usableItem(drop);
    if (!subject) return undefined;
    void attempt(() => putOnHotbar(subject, slot));
    return false;
  });
}

function usableItem({ type, uuid }: OtherDrop): Item.Implementation | null {
  const item: unknown = type === "Item" && uuid ? foundry.utils.fromUuidSync(uuid, { strict: false }) : null;
  if (!(item instanceof Item.implementation) || item.pack || !item.actor?.isCreature()) return null;
  return item.isType("weapon") || item.isType("spell") || hasUse(item as Item.Implementation) ? item : null;
}
