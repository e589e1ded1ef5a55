export type Generation = 13 | 14;

/** A document as it is stored: plain JSON. */
export type Source = Record<string, any>;

export type Action = "create" | "update" | "delete";

/** Messages are plain JSON objects, always delivered later and in order. The first one from the server is "welcome". */
export interface Connection {
  /** A client at the end of a real network says how many messages it had heard, for counting trips. */
  send(message: any, heard?: number): void;
  onMessage(handler: (message: any) => void): void;
  close(): void;
}

export interface Operation {
  action: Action;
  /** A world or user setting is written as a "Setting" whose data is `[{ key, value, user }]`. */
  documentName: string;
  parentUuid: string | null;
  /** Such as "world.monsters". */
  pack?: string;
  /** Whole sources to create, changes with their `_id`, or ids to delete. */
  data: any[];
  options: Source;
}

export interface Snapshot {
  /** By document name. */
  documents: Record<string, Source[]>;
  /** By `namespace.key`, and for a user's own setting by `userId/namespace.key`. */
  settings: Record<string, unknown>;
  /** The world's own packs. */
  compendia?: {
    name: string;
    label: string;
    type: string;
    ownership?: Source;
    documents: Source[];
    folders?: Source[];
  }[];
}

export const WORLD_COLLECTIONS: Record<string, string> = {
  User: "users",
  Folder: "folders",
  Actor: "actors",
  Item: "items",
  Scene: "scenes",
  Combat: "combats",
  JournalEntry: "journal",
  Macro: "macros",
  RollTable: "tables",
  ChatMessage: "messages",
};

/** Parent name, then child name, to the field that holds the children. */
export const EMBEDDED: Record<string, Record<string, string>> = {
  Actor: { Item: "items", ActiveEffect: "effects" },
  Item: { ActiveEffect: "effects" },
  Scene: { Token: "tokens", Wall: "walls", AmbientLight: "lights", Region: "regions", MeasuredTemplate: "templates" },
  Region: { RegionBehavior: "behaviors" },
  Combat: { Combatant: "combatants" },
  JournalEntry: { JournalEntryPage: "pages" },
  RollTable: { TableResult: "results" },
};

/** Foundry 14 has merged templates into regions (release notes 14.359). */
export function embeddedIn(documentName: string, generation: Generation): Record<string, string> {
  const children = Object.entries(EMBEDDED[documentName] ?? {});
  return Object.fromEntries(children.filter(([child]) => child !== "MeasuredTemplate" || generation < 14));
}

const CORE_TYPES: Record<string, string[]> = {
  Actor: [],
  Item: [],
  ActiveEffect: ["base"],
  ChatMessage: ["base"],
  Combat: ["base"],
  Combatant: ["base"],
  // Foundry has nine of its own, which are not modelled.
  RegionBehavior: [],
  JournalEntryPage: ["text", "image", "pdf", "video"],
};

/** Undefined for a kind of document that has no subtypes. */
export function subtypes(manifest: Source, documentName: string): string[] | undefined {
  return CORE_TYPES[documentName]?.concat(Object.keys(manifest.documentTypes?.[documentName] ?? {}));
}

export const settingSlot = ({ key, user }: Source): string => (user ? `${user}/${key}` : key);

export const throughJson = <T>(value: T): T => JSON.parse(JSON.stringify(value));
