import { term } from "../i18n.ts";
import { poolsRefilledBy } from "../rules/creature/pools.ts";
import { SYSTEM_ID, worldRuleset } from "../settings.ts";

interface TrackedAttribute {
  attr: string;
  icon: string;
  units: string;
}

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "combat-tracker-dock-init": (config: {
        defaultAttributesConfig: () => Record<string, TrackedAttribute[]>;
      }) => void;
    }
  }
}

/** Shows the pools that refill each round, such as Action Points. The module asks once, for its setting's default. */
export function registerCarousel(): void {
  Hooks.once("combat-tracker-dock-init", (config) => {
    const others = config.defaultAttributesConfig;
    config.defaultAttributesConfig = () => ({ ...others(), [SYSTEM_ID]: roundPools() });
  });
}

function roundPools(): TrackedAttribute[] {
  const ruleset = worldRuleset();

  return poolsRefilledBy(ruleset, "round").map((key) => ({
    attr: `pools.${key}.value`,
    icon: "fa-solid fa-bolt",
    units: term(ruleset, `pool.${key}`),
  }));
}
