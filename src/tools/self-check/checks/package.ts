import { DamageRoll } from "../../../dice/damage-roll.ts";
import { SYSTEM_ID } from "../../../settings.ts";
import type { Checks } from "../check.ts";
import { ourSheets } from "../scratch.ts";

/** The subtypes that this system models. A module's have its id and a dot in front. */
export function ourTypes(documentName: "Actor" | "Item" | "ChatMessage"): string[] {
  return Object.keys(CONFIG[documentName].dataModels).filter((type) => !type.includes(".") && type !== "base");
}

export const PACKAGE_CHECKS: Checks = {
  types: {
    expected: { unknown: [] },
    observe: () => ({
      unknown: (["Actor", "Item", "ChatMessage"] as const).flatMap((name) =>
        ourTypes(name).filter((type) => !(CONFIG[name].documentClass.TYPES as string[]).includes(type)),
      ),
    }),
  },

  // This file is loaded late. Had the start-up file come from another address, it would bring a second copy of it.
  scripts: {
    expected: { shared: true },
    observe: () => ({ shared: CONFIG.Dice.rolls.includes(DamageRoll) }),
  },

  defaultSheets: {
    expected: { others: [] },
    observe: () => ({
      others: [
        ...(["Actor", "Item"] as const).flatMap((name) => ourTypes(name).map((type) => [name, type] as const)),
        ["ActiveEffect", "base"] as const,
      ]
        .filter(([name, type]) => !ourSheets(name, type).some((sheet) => sheet.default))
        .map((pair) => pair.join(".")),
    }),
  },

  packs: {
    expected: { incomplete: [] },
    async observe() {
      const incomplete: string[] = [];
      for (const pack of game.packs.filter(({ metadata }) => metadata.packageName === SYSTEM_ID)) {
        const ids = pack.index.map(({ _id }) => _id);
        const loaded = (await pack.getDocuments({ _id__in: ids })) as { _source: { folder?: string | null } }[];
        const isFiled = loaded.every(({ _source: { folder } }) => !folder || pack.folders.has(folder));
        if (ids.length === 0 || loaded.length !== ids.length || !isFiled) incomplete.push(pack.collection);
      }
      return { incomplete };
    },
  },
};
