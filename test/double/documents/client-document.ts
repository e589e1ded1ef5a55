import { NESTED, TypeDataModel } from "../data/data-model.ts";
import { guarded } from "../hooks.ts";
import { embeddedIn, type Source } from "../protocol.ts";
import { globals, session } from "../session.ts";
import { fromUuid } from "../utils/uuid.ts";
import { Document } from "./document.ts";

const sheets = new WeakMap<object, unknown>();

const modelOf = (document: Document) => (document.system instanceof TypeDataModel ? document.system : undefined);

export class ClientDocument extends Document {
  static async fromDropData({ data, uuid }: Source): Promise<any> {
    const document = data ? new this.implementation(data) : await fromUuid(uuid);
    if (document?.documentName !== this.documentName)
      throw new Error("Failed to resolve Document from provided DragData.");
    return document;
  }

  override _configure(options: Source): void {
    super._configure(options);
    Object.defineProperty(this, "apps", { value: {} });
  }

  /** This runs inside the constructor, so a subclass's class fields and private members do not exist yet. */
  override _initialize(options: Source = {}): void {
    super._initialize(options);
    if (session.documentsReady && !(options as any)[NESTED]) this._safePrepareData();
  }

  _safePrepareData(): void {
    session.preparing++;
    guarded(`Failed data preparation for ${this.uuid}`, () => this.prepareData());
    session.preparing--;
  }

  prepareData(): void {
    modelOf(this)?.prepareBaseData();
    this.prepareBaseData();
    this.prepareEmbeddedDocuments();
    modelOf(this)?.prepareDerivedData();
    this.prepareDerivedData();
  }

  prepareBaseData(): void {}

  prepareEmbeddedDocuments(): void {
    for (const field of Object.values(embeddedIn(this.documentName, session.generation))) {
      for (const child of this[field]) child._safePrepareData();
    }
  }

  prepareDerivedData(): void {}

  get collection(): any {
    if (this.parent)
      return this.parent.documentName === "Token" ? null : this.parent.getEmbeddedCollection(this.documentName);
    return this.compendium ?? globals.game.collections.get(this.documentName);
  }

  get compendium(): any {
    return this.pack ? globals.game.packs.get(this.pack) : null;
  }

  get isOwner(): boolean {
    return this.testUserPermission(globals.game.user, "OWNER");
  }

  get limited(): boolean {
    return this.testUserPermission(globals.game.user, "LIMITED", { exact: true });
  }

  get visible(): boolean {
    const inherits = this.parent && this.documentName !== "Actor";
    return inherits ? this.parent.visible : this.testUserPermission(globals.game.user, "LIMITED");
  }

  get hasPlayerOwner(): boolean {
    return globals.game.users.some((user: any) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  get sheet(): any {
    if (!sheets.has(this)) {
      const Sheet = this._getSheetClass();
      if (!Sheet) return null;
      sheets.set(this, new Sheet({ document: this }));
    }
    return sheets.get(this);
  }

  _getSheetClass(): any {
    const registered = globals.CONFIG[this.documentName].sheetClasses[this.type ?? "base"] ?? {};
    const all = Object.values<Source>(registered);
    return (registered[this.flags.core?.sheetClass] ?? all.find((sheet) => sheet.default) ?? all.at(-1))?.cls;
  }

  render(force = false, context: Source = {}): void {
    for (const app of Object.values<any>(this.apps)) guarded("Rendering", () => app.render({ ...context, force }));
  }

  /** Types: client/documents/abstract/client-document.d.mts, and `preserveOnImport` in a document's metadata. */
  async importFromJSON(json: string): Promise<this> {
    const data = new (this.constructor as any)(JSON.parse(json)).toObject();
    const { _id, sort, ownership, folder } = this.toObject();
    await this.update({ ...data, _id, sort, ownership, folder }, { diff: false, recursive: false });
    return this;
  }

  toDragData(): Source {
    return this.id ? { type: this.documentName, uuid: this.uuid } : { type: this.documentName, data: this.toObject() };
  }

  override async _preCreate(...args: any[]): Promise<boolean | void> {
    return modelOf(this)?._preCreate(...args);
  }

  override async _preUpdate(...args: any[]): Promise<boolean | void> {
    return modelOf(this)?._preUpdate(...args);
  }

  override async _preDelete(...args: any[]): Promise<boolean | void> {
    return modelOf(this)?._preDelete(...args);
  }

  override _onCreate(data: Source, options: Source, userId: string): void {
    if (options.renderSheet && userId === globals.game.userId)
      guarded("Rendering", () => this.sheet?.render({ force: true }));
    modelOf(this)?._onCreate(data, options, userId);
  }

  override _onUpdate(changed: Source, options: Source, userId: string): void {
    if (options.render !== false)
      this.render(false, { renderContext: `update${this.documentName}`, renderData: changed });
    modelOf(this)?._onUpdate(changed, options, userId);
  }

  override _onDelete(options: Source, userId: string): void {
    for (const app of Object.values<any>(this.apps)) guarded("Closing", () => app.close({ submit: false }));
    modelOf(this)?._onDelete(options, userId);
  }

  _onCreateDescendantDocuments(...args: any[]): void {
    renderForDescendants(this, "create", args);
  }

  _onUpdateDescendantDocuments(...args: any[]): void {
    renderForDescendants(this, "update", args);
  }

  _onDeleteDescendantDocuments(...args: any[]): void {
    renderForDescendants(this, "delete", args);
  }
}

function renderForDescendants(ancestor: ClientDocument, action: string, [, collection, , data, options]: any[]): void {
  if (options.render !== false) ancestor.render(false, { renderContext: `${action}${collection}`, renderData: data });
}
