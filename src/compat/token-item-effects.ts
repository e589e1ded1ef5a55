import { isFoundry14 } from "./generation.ts";

/**
 * Foundry 13 stores an effect that is created on an unlinked token's item, but its clients lose that effect at the actor's
 * next update (foundryvtt issue 13420). Writing the effect again through its item is meant to put it into their copy of
 * the token's data. The self-check `itemEffects` tells whether it does.
 */
export async function keepOnToken(created: readonly ActiveEffect.Implementation[], options: object): Promise<void> {
  const item = created[0]?.parent;
  if (isFoundry14() || !(item instanceof Item) || !item.actor?.isToken) return;
  const effects = created.map((effect) => effect.toObject());
  await item.update({ effects } as Item.UpdateData, { ...options, diff: false, render: false });
}
