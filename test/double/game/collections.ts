import { deepClone } from "../changes.ts";
import { documentClass } from "../documents/schema.ts";
import { LEVELS, ROLES } from "../permissions.ts";
import type { Source } from "../protocol.ts";
import { globals, session, write } from "../session.ts";
import { Collection } from "../utils/collection.ts";
import { getProperty, setProperty } from "../utils/helpers.ts";

export class WorldCollection extends Collection {
  readonly documentName: string;
  readonly invalidDocumentIds = new Set<string>();

  constructor(documentName: string) {
    super();
    this.documentName = documentName;
  }

  get documentClass(): any {
    return documentClass(this.documentName);
  }

  fromCompendium(document: any, options: Source = {}): Source {
    const { clearFolder = false, clearSort = true, clearOwnership = true, keepId = false } = options;
    const data = document.toObject?.() ?? deepClone(document);
    if (document.pack) setProperty(data, "_stats.compendiumSource", document.uuid);
    if (!keepId) delete data._id;
    if (clearFolder) delete data.folder;
    if (clearSort) delete data.sort;
    if (clearOwnership && data.ownership)
      data.ownership = { default: LEVELS.NONE, [globals.game.userId]: LEVELS.OWNER };
    // The types say that this option is recursive.
    if (clearOwnership) for (const item of data.items ?? []) delete item.ownership;
    return data;
  }
}

export class Users extends WorldCollection {
  get activeGM(): any {
    const present = this.filter((user) => user.active && user.isGM);
    return present.toSorted((a, b) => b.role - a.role || (a.id < b.id ? -1 : 1))[0] ?? null;
  }
}

/** Everyone views the active scene. */
export class Scenes extends WorldCollection {
  get active(): any {
    return this.find((scene) => scene.active);
  }

  get viewed(): any {
    return this.active;
  }

  get current(): any {
    return this.active;
  }
}

export class CombatEncounters extends WorldCollection {
  get active(): any {
    return this.find((combat) => combat.isActive);
  }

  get viewed(): any {
    return this.active ?? this.find((combat) => !combat.scene || combat.scene.isView) ?? null;
  }
}

const INDEXED = ["_id", "name", "img", "type", "folder", "sort"];

const packSources = new WeakMap<object, Map<string, Source>>();

function addToIndex(pack: CompendiumCollection, paths: string[]): void {
  for (const [id, source] of packSources.get(pack)!) {
    for (const path of paths) {
      const value = getProperty(source, path);
      if (value !== undefined) setProperty(pack.index.get(id), path, deepClone(value));
    }
  }
}

/** What the server has in a pack. Foundry would ask for it when a document is wanted. */
export function stockPack(pack: CompendiumCollection, sources: Source[]): void {
  packSources.set(pack, new Map(sources.map((source) => [source._id, source])));
  pack.index.clear();
  for (const { _id } of sources)
    pack.index.set(_id, { uuid: `Compendium.${pack.collection}.${pack.documentName}.${_id}` });
  addToIndex(pack, INDEXED);
}

/** It holds only the documents that have been asked for. */
export class CompendiumCollection extends Collection {
  readonly metadata: Source;
  readonly apps: any[] = [];
  readonly index = new Collection();
  readonly folders = new Collection();

  constructor(entry: Source, sources: Source[] = [], folders: Source[] = []) {
    super();
    const { packageType = "system" } = entry;
    const packageName = packageType === "world" ? "world" : session.manifest.id;
    this.metadata = { ...entry, id: `${packageName}.${entry.name}`, packageName, packageType };
    stockPack(this, sources);
    for (const folder of folders) this.folders.set(folder._id, this.#build("Folder", folder));
  }

  /** Types: client/documents/collections/compendium-collection.d.mts. It is a compendium of the world. */
  static async createCompendium(metadata: Source): Promise<CompendiumCollection> {
    await write({ action: "create", documentName: "Compendium", parentUuid: null, data: [metadata], options: {} });
    return globals.game.packs.get(`world.${metadata.name}`);
  }

  /** The default is that of `PackageCompendiumPacks` in the types' common/packages/base-package.d.mts. */
  get ownership(): Source {
    const config = globals.game.settings.get("core", "compendiumConfiguration")[this.collection];
    return config?.ownership ?? this.metadata.ownership ?? { PLAYER: "OBSERVER", ASSISTANT: "OWNER" };
  }

  get collection(): string {
    return this.metadata.id;
  }

  get documentName(): string {
    return this.metadata.type;
  }

  get title(): string {
    return this.metadata.label;
  }

  // Types: client/documents/collections/compendium-collection.d.mts. Only a world's own packs start unlocked.
  get locked(): boolean {
    const config = globals.game.settings.get("core", "compendiumConfiguration")[this.collection];
    return config?.locked ?? this.metadata.packageType !== "world";
  }

  async configure(changes: Source = {}): Promise<void> {
    const { settings } = globals.game;
    const all = settings.get("core", "compendiumConfiguration");
    await settings.set("core", "compendiumConfiguration", {
      ...all,
      [this.collection]: { ...all[this.collection], ...changes },
    });
  }

  get documentClass(): any {
    return documentClass(this.documentName);
  }

  get visible(): boolean {
    return this.getUserLevel() >= LEVELS.OBSERVER;
  }

  /** The highest level of the user's role and the roles below it. */
  getUserLevel(user = globals.game.user): number {
    const levels = Object.entries<keyof typeof LEVELS>(this.ownership).map(([role, level]) =>
      user.role >= ROLES[role as keyof typeof ROLES] ? LEVELS[level] : LEVELS.NONE,
    );
    return Math.max(user.role === ROLES.GAMEMASTER ? LEVELS.OWNER : LEVELS.NONE, ...levels);
  }

  // Types: client/documents/collections/compendium-collection.d.mts. A pack's ownership is by role.
  testUserPermission(user: any, permission: keyof typeof LEVELS): boolean {
    const granted: keyof typeof LEVELS = this.metadata.ownership?.PLAYER ?? "OBSERVER";
    return user.isGM || LEVELS[granted] >= LEVELS[permission];
  }

  render(force = false): void {
    for (const app of this.apps) app.render({ force });
  }

  async getIndex({ fields = [] }: Source = {}): Promise<Collection> {
    addToIndex(this, fields);
    return this.index;
  }

  async getDocument(id: string): Promise<any> {
    const source = packSources.get(this)!.get(id);
    if (source && !this.has(id)) this.set(id, this.#build(this.documentName, source));
    return this.get(id) ?? null;
  }

  async getDocuments(query: Source = {}): Promise<any[]> {
    const matches = (source: Source) =>
      Object.entries(query).every(([key, wanted]) =>
        key.endsWith("__in")
          ? wanted.includes(getProperty(source, key.slice(0, -4)))
          : getProperty(source, key) === wanted,
      );
    return Promise.all([...packSources.get(this)!.values()].filter(matches).map(({ _id }) => this.getDocument(_id)));
  }

  /** The system's own strictly, so that a fault in them is not hidden by a fallback. */
  #build(documentName: string, source: Source): any {
    return new (documentClass(documentName))(source, {
      pack: this.collection,
      fallback: this.metadata.packageType === "world",
    });
  }
}
