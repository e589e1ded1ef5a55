import { deepClone } from "../changes.ts";
import { documentClass } from "../documents/schema.ts";
import { LEVELS } from "../permissions.ts";
import type { Source } from "../protocol.ts";
import { globals, session } from "../session.ts";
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

/** It holds only the documents that have been asked for. */
export class CompendiumCollection extends Collection {
  readonly metadata: Source;
  readonly apps: any[] = [];
  readonly index = new Collection();
  readonly folders = new Collection();
  readonly #sources: Map<string, Source>;

  constructor(entry: Source, sources: Source[] = [], folders: Source[] = []) {
    super();
    const packageName = session.manifest.id;
    this.metadata = { ...entry, id: `${packageName}.${entry.name}`, packageName, packageType: "system" };
    this.#sources = new Map(sources.map((source) => [source._id, source]));
    for (const { _id } of sources) this.index.set(_id, { uuid: `Compendium.${this.collection}.${entry.type}.${_id}` });
    this.#addToIndex(INDEXED);
    for (const folder of folders) this.folders.set(folder._id, this.#build("Folder", folder));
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

  get locked(): boolean {
    return true;
  }

  get visible(): boolean {
    return globals.game.user.isGM || ["OBSERVER", "OWNER"].includes(this.metadata.ownership?.PLAYER ?? "OBSERVER");
  }

  render(force = false): void {
    for (const app of this.apps) app.render({ force });
  }

  async getIndex({ fields = [] }: Source = {}): Promise<Collection> {
    this.#addToIndex(fields);
    return this.index;
  }

  async getDocument(id: string): Promise<any> {
    const source = this.#sources.get(id);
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
    return Promise.all([...this.#sources.values()].filter(matches).map(({ _id }) => this.getDocument(_id)));
  }

  /** Strictly, so that a fault in a pack is not hidden by a fallback. */
  #build(documentName: string, source: Source): any {
    return new (documentClass(documentName))(source, { pack: this.collection });
  }

  #addToIndex(paths: string[]): void {
    for (const [id, source] of this.#sources) {
      for (const path of paths) {
        const value = getProperty(source, path);
        if (value !== undefined) setProperty(this.index.get(id), path, deepClone(value));
      }
    }
  }
}
