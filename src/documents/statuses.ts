import { sourceLabel } from "../apps/words.ts";
import { mirrorId } from "../play/mirrors.ts";
import { derivableSources } from "../rules/mirrors.ts";
import type { Ruleset } from "../rules/ruleset.ts";
import { worldRuleset } from "../settings.ts";

const FATIGUE_ICON = "systems/realmspire/icons/tired-eye.svg";
const LOAD_ICON = "systems/realmspire/icons/weight.svg";
const OVERLOAD_ICON = "systems/realmspire/icons/weight-crush.svg";

/** Puts the game's conditions on the token HUD, in place of Foundry's own, which the rules would not know. */
export function registerStatuses(): void {
  const ruleset = worldRuleset();
  const switchable = Object.entries(ruleset.conditions).filter(([, rule]) => rule.healthShare === undefined);
  // Foundry 14's list is a proxy that is also keyed by id, so it is emptied and filled, never replaced.
  CONFIG.statusEffects.splice(0);
  CONFIG.statusEffects.push(
    ...switchable.map(([id, { icon }]) => ({
      id,
      _id: id.padEnd(16, "0").slice(0, 16),
      name: `REALMSPIRE.Games.${ruleset.id}.condition.${id}`,
      img: icon,
    })),
  );
  CONFIG.specialStatusEffects.BLIND = "blinded";

  // A name with a level in it has no key of its own, so these wait for the translations.
  Hooks.once("i18nInit", () => {
    CONFIG.statusEffects.push(...derivableSources(ruleset).map((source) => mirrorStatus(ruleset, source)));
  });
}

function mirrorStatus(ruleset: Ruleset, source: string): CONFIG.StatusEffect {
  const id = mirrorId(source);
  const _id = id.replaceAll("-", "").padEnd(16, "X").slice(0, 16);
  return { id, _id, name: sourceLabel(ruleset, source), img: iconOf(ruleset, source), hud: false };
}

function iconOf({ conditions }: Ruleset, source: string): string | undefined {
  const [kind, key = ""] = source.split(".");
  if (kind === "fatigue") return FATIGUE_ICON;
  if (kind === "load") return key === "1" ? LOAD_ICON : OVERLOAD_ICON;
  return conditions[key]?.icon;
}
