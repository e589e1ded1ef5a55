import { applyChanges, applyDelta, deepClone } from "../changes.ts";
import { mayModify, ROLES, type Stored } from "../permissions.ts";
import { EMBEDDED, settingSlot, subtypes, WORLD_COLLECTIONS } from "../protocol.ts";
import type { Operation, Snapshot, Source } from "../protocol.ts";
import { randomID } from "../utils/helpers.ts";

const byId = (sources: Source[] = []) => new Map<string, Source>(sources.map((source) => [source._id, source]));

/** The world's database. An operation is checked whole before any of it is stored. */
export class Store {
  readonly #manifest: Source;
  readonly #coreVersion: string;
  /** By document name, and for a pack by its id. */
  readonly #documents: Record<string, Map<string, Source>> = {};
  readonly #settings: Snapshot["settings"];
  #compendia: Snapshot["compendia"];

  constructor(manifest: Source, coreVersion: string, { documents, settings, compendia }: Snapshot) {
    this.#manifest = manifest;
    this.#coreVersion = coreVersion;
    this.#settings = settings;
    for (const name of Object.keys(WORLD_COLLECTIONS)) this.#documents[name] = byId(documents[name]);
    this.#compendia = compendia;
    for (const pack of compendia ?? []) this.#stock(pack);
  }

  #stock({ name, documents, folders }: Source): void {
    this.#documents[`world.${name}`] = byId(documents);
    this.#documents[`world.${name} folders`] = byId(folders);
  }

  #createPack(metadata: Source, user: Source) {
    if (user.role < ROLES.ASSISTANT) throw new Error(`User ${user.name} lacks permission to create a compendium`);
    if (this.#documents[`world.${metadata.name}`]) throw new Error(`The compendium "${metadata.name}" already exists`);
    this.#compendia = [...(this.#compendia ?? []), { ...metadata, documents: [] } as any];
    this.#stock(metadata);
    return { data: [metadata] };
  }

  get users(): Source[] {
    return [...this.#documents.User!.values()];
  }

  contents(): Snapshot {
    const list = (name: string) => [...this.#documents[name]!.values()];
    const documents = Object.fromEntries(Object.keys(WORLD_COLLECTIONS).map((name) => [name, list(name)]));
    const compendia = this.#compendia?.map((pack) => {
      const folders = list(`world.${pack.name} folders`);
      return { ...pack, documents: list(`world.${pack.name}`), ...(folders.length > 0 && { folders }) };
    });
    return { documents, settings: this.#settings, ...(compendia && { compendia }) };
  }

  /** Returns what the clients are told: the data as stored, an unlinked token's new delta, and a pack's new contents. */
  apply(operation: Operation, user: Source): { data: any[]; delta?: Source; packed?: Source[] } {
    const { pack, action } = operation;
    if (!pack) return this.#apply(operation, user);
    if (user.role < ROLES.ASSISTANT) throw new Error(`User ${user.name} lacks permission to ${action} in ${pack}`);
    return { ...this.#apply(operation, user), packed: [...this.#documents[pack]!.values()] };
  }

  #apply(operation: Operation, user: Source): { data: any[]; delta?: Source } {
    if (operation.documentName === "Setting") return this.#set(operation.data[0], user);
    if (operation.documentName === "Compendium") return this.#createPack(operation.data[0], user);
    const { action, documentName, parentUuid } = operation;
    const pack = operation.pack && documentName === "Folder" ? `${operation.pack} folders` : operation.pack;
    const parent = parentUuid ? this.#find(parentUuid, pack) : null;
    if (parent?.documentName === "Token") return this.#updateUnlinked(parent, operation, user);
    const field = parent && EMBEDDED[parent.documentName]![documentName]!;
    const siblings = parent ? byId(parent._source[field!]) : this.#documents[pack ?? documentName]!;
    const data = operation.data.map((entry) => (action === "create" ? this.#stamp(entry, operation, user) : entry));
    this.#check({ ...operation, data }, parent, siblings, user);

    for (const entry of data) {
      if (action === "create") siblings.set(entry._id, deepClone(entry));
      else if (action === "delete") siblings.delete(entry);
      else {
        const source = siblings.get(entry._id)!;
        if (source._stats) entry._stats = { ...entry._stats, modifiedTime: Date.now(), lastModifiedBy: user._id };
        applyChanges(source, entry);
      }
    }
    if (parent) parent._source[field!] = [...siblings.values()];
    if (parent && operation.options?.combatTurn !== undefined) parent._source.turn = operation.options.combatTurn;
    return { data, delta: parent ? recordDelta(parent, { ...operation, data }) : undefined };
  }

  passTime(delta: number): Source {
    const key = "core.time";
    return { key, value: (this.#settings[key] = Number(this.#settings[key] ?? 0) + delta) };
  }

  #set(setting: Source, user: Source) {
    if (user.role < ROLES.ASSISTANT && setting.user !== user._id) {
      throw new Error(`User ${user.name} lacks permission to update Setting [${setting.key}]`);
    }
    this.#settings[settingSlot(setting)] = setting.value;
    return { data: [setting] };
  }

  #updateUnlinked(token: Stored, operation: Operation, user: Source) {
    const actor = this.#child(token, "Actor", token._source.actorId);
    this.#check(operation, token, byId(actor ? [actor] : []), user);
    const { _id, ...changes } = operation.data[0];
    return { data: operation.data, delta: applyChanges((token._source.delta ??= {}), changes) };
  }

  #find(uuid: string, pack?: string): Stored {
    const parts = uuid.split(".").slice(pack ? 3 : 0);
    let found: Stored | null = null;
    while (parts.length > 0) {
      const [documentName, id] = parts.splice(0, 2) as [string, string];
      const source: Source | undefined = this.#child(found, found ? documentName : (pack ?? documentName), id);
      if (!source) throw new Error(`${documentName} "${id}" does not exist!`);
      found = { documentName, _source: source, parent: found };
    }
    return found!;
  }

  #child(parent: Stored | null, documentName: string, id: string): Source | undefined {
    if (!parent) return this.#documents[documentName]?.get(id);
    if (parent.documentName === "Token") {
      const base = this.#documents.Actor!.get(id);
      return base && applyDelta(base, parent._source.delta);
    }
    return parent._source[EMBEDDED[parent.documentName]![documentName]!]?.find((child: Source) => child._id === id);
  }

  #stamp(source: Source, { documentName, options }: Operation, user: Source): Source {
    const stamp = (document: Source, name: string, keepId: boolean) => {
      if (!keepId || !document._id) document._id = randomID();
      if (subtypes(this.#manifest, name)?.includes(document.type) === false) {
        throw new Error(`"${document.type}" is not a valid type for the ${name} Document class`);
      }
      if (document._stats) {
        const { id: systemId, version: systemVersion } = this.#manifest;
        const times = { createdTime: Date.now(), modifiedTime: Date.now(), lastModifiedBy: user._id };
        Object.assign(document._stats, { coreVersion: this.#coreVersion, systemId, systemVersion }, times);
      }
      for (const [childName, field] of Object.entries(EMBEDDED[name] ?? {})) {
        const children: Source[] = document[field] ?? [];
        for (const child of children) stamp(child, childName, options.keepEmbeddedIds !== false);
        if (byId(children).size < children.length) throw new Error(`Two of the ${field} share an _id.`);
      }
    };
    stamp(source, documentName, options.keepId);
    if (source.ownership) source.ownership[user._id] ??= 3;
    return source;
  }

  #check(
    { action, documentName, data }: Operation,
    parent: Stored | null,
    siblings: Map<string, Source>,
    user: Source,
  ) {
    const created = new Set<string>();
    for (const entry of data) {
      const id = action === "delete" ? entry : entry._id;
      if (action === "create" && (siblings.has(id) || created.has(id))) {
        throw new Error(`The _id [${id}] already exists within the ${documentName} collection`);
      }
      created.add(id);
      const source = action === "create" ? entry : siblings.get(id);
      if (!source) throw new Error(`${documentName} "${id}" does not exist!`);
      const stored = { documentName, _source: source, parent };
      if (!mayModify(user, action, stored, entry, (actorId) => this.#documents.Actor!.get(actorId))) {
        throw new Error(`User ${user.name} lacks permission to ${action} ${documentName} [${id}]`);
      }
    }
  }
}

/** A write inside an unlinked token's actor was made on a copy. Only the token's delta keeps it. */
function recordDelta(parent: Stored, { action, documentName, data }: Operation): Source | undefined {
  const chain: Stored[] = [];
  for (let link: Stored | null = parent; link; link = link.parent) chain.unshift(link);
  const [, token, actor, item] = chain;
  if (token?.documentName !== "Token") return undefined;
  const delta = (token._source.delta ??= {});
  const field = EMBEDDED.Actor![item ? "Item" : documentName]!;
  const own = byId(delta[field]);
  const current = byId(actor!._source[field]);
  const touched = item ? [item._source._id] : data.map((entry) => (action === "delete" ? entry : entry._id));
  for (const id of touched) own.set(id, current.get(id) ?? { _id: id, _tombstone: true });
  delta[field] = [...own.values()];
  return delta;
}
