import { placeOf } from "../../compat/token-place.ts";
import { t } from "../../i18n.ts";
import { Refusal, requireSaved } from "../commands/refusal.ts";
import type { CommandContext } from "../commands/relay.ts";
import { derivedId } from "./delivery.ts";
import { carryOver, everythingOn } from "./hand-over.ts";
import { requireHolder } from "./holders.ts";
import { finishTransfers } from "./ledger.ts";
import { LOOSE } from "./places.ts";

/** Makes a loot actor where the first token stands. A token is removed only once all that it had is in the pile. */
export async function pileUp(uuids: string[], { id, sender }: CommandContext): Promise<string> {
  if (!sender.isGM) throw new Refusal("gmOnly");
  const fallen = [...new Set(uuids)].map((uuid) => {
    const token: unknown = foundry.utils.fromUuidSync(uuid, { strict: false });
    if (!(token instanceof CONFIG.Token.documentClass) || token.actor?.type !== "npc")
      throw new Refusal("notNpcTokens");
    return { token, actor: requireHolder(token.actor) };
  });
  const first = fallen[0]?.token;
  if (!first?.parent) throw new Refusal("notNpcTokens");

  const names = new Intl.ListFormat(game.i18n.lang).format([...new Set(fallen.map(({ token }) => token.name))]);
  const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER };
  const pile = requireHolder(
    requireSaved(await Actor.implementation.create({ name: t("Loot.pileName", { names }), type: "loot", ownership })),
  );
  const marker = await pile.getTokenDocument(placeOf(first), { parent: first.parent });
  requireSaved((await first.parent.createEmbeddedDocuments("Token", [marker.toObject()]))?.[0]);

  for (const [index, { token, actor }] of fallen.entries()) {
    await finishTransfers(actor, pile);
    const { parcels, money } = everythingOn(actor);
    const cargo = { parcels: parcels.filter(({ item }) => !isNatural(item)), money };
    const hasAny = cargo.parcels.length > 0 || money > 0;
    if (hasAny && !(await carryOver(actor, pile, cargo, LOOSE, derivedId(id, index))).isWhole)
      throw new Refusal("partlyMoved");
    requireSaved(await token.delete());
  }
  return pile.uuid;
}

/** Teeth, claws and hide: weapons and armor with neither Bulk nor price. */
function isNatural(item: Item.Implementation): boolean {
  return (item.isType("weapon") || item.isType("armor")) && item.system.bulk === 0 && item.system.price === 0;
}
