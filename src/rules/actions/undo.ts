import type { ChangingCard } from "../cards/changes.ts";
import { applicationKey } from "../cards/rows.ts";
import { reverse, type Reversal } from "../cards/take-back.ts";
import type { World } from "../cards/world.ts";

/** Takes back some of a card's consequences, or all of it, as planned. An Apply that is undone leaves the card's inputs. */
export function undoOn(world: World, card: ChangingCard, reversal: Reversal, isWhole: boolean): void {
  const { system } = card;
  const keys = system.consequences.filter(({ id }) => reversal.ids.has(id)).map(({ key }) => key);
  reverse(world, card, reversal);
  system.applied &&= system.applied.filter((application) => !keys.includes(applicationKey(application)));
  if (isWhole && system.rows) system.undone = true;
}
