import { tokenDefaults } from "../../src/data/actor/token-defaults.ts";
import { FORMAT } from "../../src/data/format-number.ts";
import type { Entry } from "./entries.ts";

export interface Kind {
  collection: string;
  /** The embedded documents, each stored under its own collection's name. */
  children: Kind[];
  /** What an entry need not say. */
  defaults(slug: string, entry: Entry): Entry;
}

const SORTED = { sort: 0, ownership: { default: 0 } };

const effect: Kind = {
  collection: "effects",
  children: [],
  defaults: () => ({
    type: "base",
    system: {},
    changes: [],
    disabled: false,
    transfer: true,
    statuses: [],
    duration: { startTime: null, seconds: null, combat: null, rounds: null, turns: null },
  }),
};

const page: Kind = {
  collection: "pages",
  children: [],
  defaults: () => ({ type: "text", title: { show: true, level: 1 }, text: { format: 1 }, ownership: { default: -1 } }),
};

const item: Kind = {
  collection: "items",
  children: [effect],
  defaults: (slug) => ({ ...SORTED, folder: null, system: { format: FORMAT, identifier: slug } }),
};

const actor: Kind = {
  collection: "actors",
  children: [item, effect],
  defaults: (_slug, { name, img, type }) => ({
    ...SORTED,
    system: { format: FORMAT },
    prototypeToken: {
      name,
      actorLink: false,
      ...tokenDefaults(String(type)),
      ...(img ? { texture: { src: img } } : {}),
    },
  }),
};

const journal: Kind = { collection: "journal", children: [page], defaults: () => ({ ...SORTED, categories: [] }) };

export const FOLDER: Kind = {
  collection: "folders",
  children: [],
  defaults: () => ({ folder: null, sorting: "a", sort: 0 }),
};

const PACK_KINDS: Record<string, Kind> = { Item: item, Actor: actor, JournalEntry: journal };

export function packKind(type: string): Kind {
  const kind = PACK_KINDS[type];
  if (!kind) throw new Error(`A pack holds one of ${Object.keys(PACK_KINDS).join(", ")}, not ${type}.`);
  return kind;
}
