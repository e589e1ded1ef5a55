import type { Ruleset } from "./ruleset.ts";
import { alteredRealms } from "./altered-realms.ts";
import { realmspire } from "./realmspire.ts";
import { threeRanks } from "./three-ranks.ts";
import { uesrpg } from "./uesrpg.ts";
import { unboundTales } from "./unbound-tales.ts";

export const GAMES: Readonly<Record<string, Ruleset>> = { realmspire, uesrpg, alteredRealms, threeRanks, unboundTales };

export const DEFAULT_GAME = realmspire;
