import { awardXp, buy, refund } from "./play/advance.ts";
import type { Imported } from "./play/npc/import.ts";
import type { QuickRequest } from "./play/npc/quick.ts";
import { setTier } from "./play/npc/tier.ts";

export const npcApi = {
  awardXp,
  buy,
  refund,
  setTier,
  quickNpcs: async (request: QuickRequest): Promise<Actor.Stored[]> =>
    (await import("./play/npc/quick.ts")).quickNpcs(request),
  readStatBlocks: async (text: string): Promise<Imported> =>
    (await import("./play/npc/import.ts")).readStatBlocks(text),
  writeStatBlock: async (actor: Actor.Implementation): Promise<string> =>
    (await import("./play/npc/export.ts")).writeStatBlock(actor),
};
