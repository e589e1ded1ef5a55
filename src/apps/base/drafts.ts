import { t } from "../../i18n.ts";
import { requireSaved } from "../../play/base/checks.ts";
import { documentAt } from "../../play/changes/writes.ts";
import { notify } from "../notices.ts";

interface Described {
  readonly uuid: string;
  readonly pack: string | null;
  readonly name: string;
}

/** What an unlinked token had is gone once the token is linked, though its UUID may lead to the actor's. */
export function isDeleted({ uuid, pack }: Described): boolean {
  return !pack && documentAt(uuid)?.uuid !== uuid;
}

/** Text that was being typed when its document went goes after the item, or else is shown so that it can be copied. */
export async function keepDraft({ uuid, name }: Described, path: string, html: string): Promise<void> {
  const linked = documentAt(uuid) as Actor.Implementation | Item.Implementation | null;
  if (linked?.isOwner && linked.name === name) return void requireSaved(await linked.update({ [path]: html }));
  const moved = handedOver(uuid);
  if (moved?.isOwner) {
    requireSaved(await moved.update({ [path]: html }));
    return notify("info", t("Sheet.draftMoved", { name }));
  }
  await new foundry.applications.api.DialogV2({
    classes: ["realmspire", "rs-prompt"],
    window: { title: t("Sheet.draft") },
    position: { width: 480 },
    content: `<p>${foundry.utils.escapeHTML(t("Sheet.draftKept", { name }))}</p><div class="rs-draft">${html}</div>`,
    buttons: [{ action: "dismiss", label: t("Sheet.draftDone"), class: "rs-button" }],
  }).render({ force: true });
}

/** What an item has become by its latest receipt, unless it has joined other pieces, whose text is their own. */
function handedOver(uuid: string): Item.Implementation | undefined {
  for (const card of game.messages.contents.toReversed()) {
    if (!card.isType("transfer") || card.system.undone) continue;
    const { from, goods, receiver } = card.system;
    for (const { id: stack, quantity, sources = [] } of goods) {
      const pairs = sources.flatMap(({ ids }) => Object.entries(ids));
      const id = pairs.find(([, old]) => `${from.uuid}.Item.${old}` === uuid)?.[0];
      if (!id) continue;
      const item = receiver?.items.get(id);
      return item?.isPhysical() && (id !== stack || item.system.quantity === quantity) ? item : undefined;
    }
  }
  return undefined;
}
