// Who may do what in a world with Foundry's default permissions, for the server and the clients alike.
import type { Action, Source } from "./protocol.ts";

export const LEVELS = { INHERIT: -1, NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 };
export const ROLES = { NONE: 0, PLAYER: 1, TRUSTED: 2, ASSISTANT: 3, GAMEMASTER: 4 };

export interface Stored {
  documentName: string;
  _source: Source;
  parent: Stored | null;
}

type FindActor = (id: string) => Source | undefined;

const PLAYER_FIELDS: Record<string, string[]> = {
  Combat: ["_id", "round", "turn"],
  Combatant: ["_id", "initiative", "flags", "defeated", "system"],
};

export function userLevel(user: Source, stored: Stored, findActor: FindActor): number {
  const { documentName, _source: source, parent } = stored;
  const granted = (ownership?: Source) => ownership?.[user._id] ?? ownership?.default ?? LEVELS.NONE;
  if (user.role >= ROLES.ASSISTANT) return LEVELS.OWNER;
  if (documentName === "User") return source._id === user._id ? LEVELS.OWNER : LEVELS.NONE;
  if (source.author === user._id) return LEVELS.OWNER;
  if (documentName === "Token" || documentName === "Combatant") {
    return granted({ ...findActor(source.actorId)?.ownership, ...source.delta?.ownership });
  }
  // Types for 14, at `BaseRegion#getUserLevel`: a region takes nothing from its scene.
  if (documentName === "Region") return granted(source.ownership);
  return parent ? userLevel(user, parent, findActor) : granted(source.ownership);
}

export function mayModify(user: Source, action: Action, stored: Stored, changes: Source, findActor: FindActor) {
  if (user.role >= ROLES.ASSISTANT) return true;
  const { documentName, parent } = stored;
  const owns = userLevel(user, stored, findActor) === LEVELS.OWNER;
  if (action === "create") {
    // Only a GM may name another author (types: `DocumentAuthorField` in common/data/fields.d.mts).
    if (["ChatMessage", "Macro", "MeasuredTemplate"].includes(documentName)) return stored._source.author === user._id;
    // Players have REGION_CREATE by default on Foundry 14, whose regions have owners, but may add no behavior (issue 13270).
    if (documentName === "Region") return "ownership" in stored._source && !stored._source.behaviors?.length;
    return owns && parent !== null && documentName !== "Token";
  }
  if (action === "delete") return owns && documentName !== "Token" && documentName !== "User";
  const keys = Object.keys(changes);
  if (keys.some((key) => ["ownership", "role", "author"].includes(key))) return false;
  if (keys.some((key) => PLAYER_FIELDS[documentName]?.includes(key) === false)) return false;
  return owns || documentName === "Combat";
}
