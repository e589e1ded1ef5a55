import type { Filed } from "../../rules/book/file.ts";
import { isRecord } from "../../rules/records.ts";
import { SYSTEM_ID } from "../../settings.ts";

type Data = Record<string, unknown>;

/**
 * A document's stored data, without what only its own world can use: its users' ids and times, the history that
 * Undo replays, and any action that is under way.
 */
export function portable(document: { toObject(): object }): Filed {
  const data = document.toObject() as Filed;
  strip(data);
  return data;
}

function strip(data: Data): void {
  const { _stats: stats, ownership, items, effects } = data;
  const system: Data = isRecord(data.system) ? data.system : {};
  if ("history" in system) system.history = [];
  const ourFlags = (data.flags as Record<string, Data | undefined> | undefined)?.[SYSTEM_ID];
  for (const key of ["journal", "actions"]) delete ourFlags?.[key];
  // Foundry also refuses a document whose `_stats` name a later version than its own.
  if (isRecord(stats)) data._stats = { compendiumSource: stats.compendiumSource };
  if (isRecord(ownership)) data.ownership = { default: ownership.default };
  for (const inside of [items, effects, system.contents, system.features])
    if (Array.isArray(inside)) inside.filter(isRecord).forEach(strip);
}
