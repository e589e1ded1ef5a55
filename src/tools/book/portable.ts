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
  const { system, flags } = data as { system?: Data; flags?: Record<string, Data | undefined> };
  if (system && "history" in system) system.history = [];
  for (const key of ["journal", "actions"]) delete flags?.[SYSTEM_ID]?.[key];
  return data;
}

function strip(data: Data): void {
  const { _stats: stats, ownership, items, effects } = data;
  const system: Data = isRecord(data.system) ? data.system : {};
  // Foundry also refuses a document whose `_stats` name a later version than its own.
  if (isRecord(stats)) data._stats = { compendiumSource: stats.compendiumSource };
  if (isRecord(ownership)) data.ownership = { default: ownership.default };
  for (const inside of [items, effects, system.contents, system.features])
    if (Array.isArray(inside)) inside.filter(isRecord).forEach(strip);
}
