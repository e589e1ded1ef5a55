import type { Source } from "../protocol.ts";

/**
 * The names of the effects that Foundry draws on an actor's tokens. On 14 `showIcon` decides: 0 is never, 2 is always, and
 * 1 is only with a duration (`ACTIVE_EFFECT_SHOW_ICON` in the types' common/constants.d.mts, and issue 13759).
 */
export function tokenIcons(actor: Source): string[] {
  const isDrawn = ({ _source: { showIcon = 1 }, isTemporary }: Source) =>
    showIcon === 2 || (showIcon === 1 && isTemporary);
  return actor.appliedEffects.filter(isDrawn).map(({ name }: Source) => name);
}
