import type { ItemType } from "../../data/models.ts";
import type { Holder, PlayableActor } from "../../data/types.ts";
import { requireGm, requireSaved } from "../../play/base/checks.ts";
import { buy } from "../../play/character/advance.ts";
import { acquire } from "../../play/inventory/actions.ts";
import { copyOf } from "../../play/inventory/library.ts";
import { openSheet } from "../base/open-sheet.ts";
import { confirmNewOrigin } from "../dialogs/question.ts";
import { askToPay, askToTrade } from "../sheets/inventory/trade-dialog.ts";
import { typeLabel } from "./listing.ts";
import type { Prospect } from "./prospects.ts";
import type { Scope } from "./scope.ts";

/** Gets an actor one item, by the command that its price calls for. */
export async function take(
  item: Item.Implementation,
  actor: Holder,
  { way }: Prospect,
  scope: Scope,
): Promise<unknown> {
  if (scope.merchant) return askToTrade(item, actor);
  if (way === "learn") return buy(actor, { kind: "perk", key: item.uuid, free: scope.free });
  if (!(await confirmNewOrigin(actor, [item.type]))) return null;
  // Commands do not act on actors in a compendium.
  if (actor.pack) return requireSaved(await Item.implementation.create(copyOf(item as Item.Stored), { parent: actor }));
  const agreed = way === "buy" && !scope.free && item.isPhysical() ? await askToPay([item], actor, {}) : {};
  return agreed && acquire(item, actor, agreed);
}

export async function importNpc(npc: PlayableActor): Promise<void> {
  requireGm();
  const data = game.actors.fromCompendium(npc as Actor.Stored, { clearFolder: true });
  await openSheet(requireSaved(await Actor.implementation.create(data as Actor.CreateData)));
}

/** Makes a blank item on an actor, for something that the finder does not have. */
export async function createItem(parent: Actor.Implementation, type: ItemType): Promise<void> {
  if (!(await confirmNewOrigin(parent, [type]))) return;
  const item = requireSaved(await Item.implementation.create({ name: typeLabel(type), type }, { parent }));
  await openSheet(item);
  if (!(item.sheet instanceof foundry.applications.api.ApplicationV2)) return;
  // Its name is only that of its type, so typing should replace it.
  const box = item.sheet.element.querySelector<HTMLInputElement>(".rs-name input");
  box?.focus();
  box?.select();
}
