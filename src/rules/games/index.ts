import type { Ruleset } from "../ruleset.ts";
import { realmspire } from "./realmspire.ts";

export const GAMES: Readonly<Record<string, Ruleset>> = { realmspire };

export const DEFAULT_GAME = realmspire;
