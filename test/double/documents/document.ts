import { DataModel } from "../data/data-model.ts";
import { LEVELS, mayModify, ROLES, userLevel } from "../permissions.ts";
import { EMBEDDED, embeddedIn, subtypes, WORLD_COLLECTIONS, type Action, type Source } from "../protocol.ts";
import { globals, session } from "../session.ts";
import { isProbe, notModelled } from "../strict.ts";
import { getProperty } from "../utils/helpers.ts";
import { createDocuments, deleteDocuments, updateDocuments } from "./requests.ts";
import { documentClass } from "./schema.ts";

const findActor = (id: string) => globals.game.actors.get(id)?._source;

function checkScope(scope: string): void {
  if (["core", "world", session.manifest.id].includes(scope)) return;
  throw new Error(`Flag scope "${scope}" is not valid or not currently active`);
}

export class Document extends DataModel {
  static get metadata(): Source {
    return {};
  }

  static get documentName(): string {
    return this.metadata.name;
  }

  static get implementation(): any {
    return documentClass(this.documentName);
  }

  static get TYPES(): string[] {
    return subtypes(session.manifest, this.documentName) ?? [];
  }

  static async createDocuments(data: Source[] = [], operation: Source = {}): Promise<any[]> {
    return createDocuments(this.implementation, data, operation);
  }

  static async updateDocuments(updates: Source[] = [], operation: Source = {}): Promise<any[]> {
    return updateDocuments(this.implementation, updates, operation);
  }

  static async deleteDocuments(ids: string[] = [], operation: Source = {}): Promise<any[]> {
    return deleteDocuments(this.implementation, ids, operation);
  }

  static async create(data: Source | Source[], operation: Source = {}): Promise<any> {
    const created = await this.implementation.createDocuments(Array.isArray(data) ? data : [data], operation);
    return Array.isArray(data) ? created : created[0];
  }

  override _configure({ pack }: Source): void {
    Object.defineProperty(this, "pack", { value: pack ?? this.parent?.pack ?? null });
  }

  get documentName(): string {
    return (this.constructor as typeof Document).documentName;
  }

  get id(): string | null {
    return this._source._id;
  }

  /** Types for 14: a document that has no id has no UUID. */
  get uuid(): string | null {
    if (!this.id && session.generation >= 14) return null;
    const prefix = this.parent ? `${this.parent.uuid}.` : this.pack ? `Compendium.${this.pack}.` : "";
    return `${prefix}${this.documentName}.${this.id}`;
  }

  /** Types for 14: this is the recorded level, even for a GM. In a compendium it is that of the user's role there. */
  getUserLevel(user = globals.game.user): number {
    if (this.pack) return globals.game.packs.get(this.pack).getUserLevel(user);
    return userLevel({ _id: user.id, role: ROLES.PLAYER }, this as any, findActor);
  }

  testUserPermission(user: any, permission: string | number, { exact = false } = {}): boolean {
    const wanted = typeof permission === "string" ? LEVELS[permission as keyof typeof LEVELS] : permission;
    const level = user.isGM ? LEVELS.OWNER : this.getUserLevel(user);
    return exact ? level === wanted : level >= wanted;
  }

  canUserModify(user: any, action: Action, data: Source = {}): boolean {
    return mayModify(user._source, action, this as any, data, findActor);
  }

  override clone(changes: Source = {}, { keepId = false, save = false, ...context }: Source = {}): any {
    const copy = super.clone(changes, { pack: this.pack, ...context });
    if (!keepId) copy._id = copy._source._id = null;
    return save ? (this.constructor as any).create(copy, { parent: this.parent, keepId, ...context }) : copy;
  }

  async update(changes: Source = {}, operation: Source = {}): Promise<any> {
    const context = Object.assign(operation, { parent: this.parent, pack: this.pack });
    return (await (this.constructor as any).updateDocuments([{ ...changes, _id: this.id }], context))[0];
  }

  async delete(operation: Source = {}): Promise<any> {
    const context = Object.assign(operation, { parent: this.parent, pack: this.pack });
    return (await (this.constructor as any).deleteDocuments([this.id], context))[0];
  }

  getEmbeddedCollection(name: string): any {
    const fields = embeddedIn(this.documentName, session.generation);
    const field = Object.values(fields).includes(name) ? name : fields[name];
    if (!field) throw new Error(`${name} is not a valid embedded Document within the ${this.documentName} Document`);
    return this[field];
  }

  async createEmbeddedDocuments(name: string, data: Source[] = [], operation: Source = {}): Promise<any[]> {
    this.getEmbeddedCollection(name);
    return documentClass(name).createDocuments(data, Object.assign(operation, { parent: this, pack: this.pack }));
  }

  async updateEmbeddedDocuments(name: string, updates: Source[] = [], operation: Source = {}): Promise<any[]> {
    this.getEmbeddedCollection(name);
    return documentClass(name).updateDocuments(updates, Object.assign(operation, { parent: this, pack: this.pack }));
  }

  async deleteEmbeddedDocuments(name: string, ids: string[] = [], operation: Source = {}): Promise<any[]> {
    this.getEmbeddedCollection(name);
    return documentClass(name).deleteDocuments(ids, Object.assign(operation, { parent: this, pack: this.pack }));
  }

  getFlag(scope: string, key: string): any {
    checkScope(scope);
    return getProperty(this.flags[scope], key);
  }

  async setFlag(scope: string, key: string, value: unknown): Promise<any> {
    checkScope(scope);
    return this.update({ flags: { [scope]: { [key]: value } } });
  }

  /**
   * Types: common/abstract/document.d.mts. It runs on the requesting client, once, after every `_preDelete`. It may
   * change `operation.ids`, or cancel everything with false.
   */
  static async _preDeleteOperation(..._args: any[]): Promise<boolean | void> {}

  async _preCreate(..._args: any[]): Promise<boolean | void> {}
  async _preUpdate(..._args: any[]): Promise<boolean | void> {}
  async _preDelete(..._args: any[]): Promise<boolean | void> {}
  _onCreate(..._args: any[]): void {}
  _onUpdate(..._args: any[]): void {}
  _onDelete(..._args: any[]): void {}
}

export function metadata(name: string): Source {
  return { name, label: `DOCUMENT.${name}`, collection: WORLD_COLLECTIONS[name], embedded: EMBEDDED[name] ?? {} };
}

// Code that handles any kind of document asks for these, and Foundry gives undefined for a kind that lacks one.
const ON_SOME_DOCUMENTS = new Set("name img type system folder ownership actor token isToken items effects".split(" "));

// Reading a member that a document lacks throws. A type's model is left alone: a system adds what it likes there.
Object.setPrototypeOf(
  DataModel.prototype,
  new Proxy(
    {},
    {
      get(target, key, receiver) {
        if (key in target || !(receiver instanceof Document) || isProbe(key) || ON_SOME_DOCUMENTS.has(key as string)) {
          return Reflect.get(target, key, receiver);
        }
        return notModelled(`${receiver.documentName}#${String(key)}`);
      },
    },
  ),
);
