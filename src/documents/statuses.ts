import { worldRuleset } from "../settings.ts";

/** Puts the game's conditions on the token HUD, in place of Foundry's own, which the rules would not know. */
export function registerStatuses(): void {
  const ruleset = worldRuleset();
  const switchable = Object.entries(ruleset.conditions).filter(([, rule]) => rule.healthShare === undefined);
  CONFIG.statusEffects = switchable.map(([id, { icon }]) => ({
    id,
    _id: id.padEnd(16, "0").slice(0, 16),
    name: `REALMSPIRE.Games.${ruleset.id}.condition.${id}`,
    img: icon,
  }));
  CONFIG.specialStatusEffects.BLIND = "blinded";
}
