import { isNewer } from "../../data/format.ts";
import { DEPARTED_PATH, SUMMONED_PATH, summonedTokens } from "../../data/summons.ts";
import { unlinkedActors } from "../../data/unlinked.ts";
import { SYSTEM_ID } from "../../settings.ts";
import type { Transaction } from "../changes/transaction.ts";
import type { AnyDocument } from "../changes/writes.ts";

/** A copy of plain data in which one actor's UUID stands for another's, in those of its items too. */
export function withNewUuid<Data extends object>(data: Data, old: string, uuid: string): Data {
  return JSON.parse(JSON.stringify(data).replaceAll(old, uuid)) as Data;
}

/**
 * A token's actor gets another UUID when the token is linked. Cards, histories, others' effects and the tokens that it has
 * summoned then name it by that.
 */
export function planNewUuid(transaction: Transaction, { uuid: old }: Actor.Implementation, uuid: string): void {
  const rewrite = (target: AnyDocument, data: object): void => {
    if (JSON.stringify(data).includes(old)) transaction.update(target, withNewUuid(data, old, uuid));
  };
  const rewriteFlag = (target: AnyDocument, path: string): void =>
    rewrite(target, foundry.utils.expandObject({ [path]: foundry.utils.getProperty(target._source, path) }) as object);
  for (const token of summonedTokens()) rewriteFlag(token, SUMMONED_PATH);
  for (const scene of game.scenes) rewriteFlag(scene, DEPARTED_PATH);
  for (const card of game.messages) {
    // A module's type of message is its own business.
    if (!card.type.includes(".") && !isNewer(card)) rewrite(card, { system: card._source.system as object });
  }
  for (const actor of [...game.actors, ...unlinkedActors()]) {
    if (actor.uuid === old || !actor.isPlayable() || isNewer(actor)) continue;
    rewrite(actor, { system: { history: actor.system._source.history } });
    for (const effect of actor.effects) {
      const { origin, flags } = effect._source;
      rewrite(effect, { origin, flags: { [SYSTEM_ID]: foundry.utils.getProperty(flags, SYSTEM_ID) } });
    }
  }
}
