// The fields that documents share.
import { assertValid, migrate, NESTED, typeModel } from "../data/data-model.ts";
import type { FieldOptions } from "../data/data-field.ts";
import * as fields from "../data/fields.ts";
import { EMBEDDED, embeddedIn, subtypes, type Source } from "../protocol.ts";
import { globals, session } from "../session.ts";
import { Collection } from "../utils/collection.ts";
import { randomID } from "../utils/helpers.ts";

export const documentClass = (documentName: string): any => globals.CONFIG[documentName].documentClass;

class TypeDataField extends fields.ObjectField {
  static recursive = true;

  constructor(documentName: string) {
    super();
    this.documentName = documentName;
  }

  override getInitialValue(source?: Source) {
    return this._cleanType({}, { source });
  }

  override _cleanType(value: Source, options: FieldOptions) {
    return typeModel(this.documentName, options.source?.type ?? "base")?.cleanData(value, options) ?? value;
  }

  override _validateType(value: Source, { source }: FieldOptions) {
    const model = typeModel(this.documentName, source?.type);
    if (model) assertValid(model, value);
  }

  override initialize(value: Source, parent: any) {
    const model = typeModel(this.documentName, parent._source.type);
    return model ? new model(value, { parent, [NESTED]: true }) : super.initialize(value);
  }

  override toObject(value: any) {
    return value.toObject?.(false) ?? super.toObject(value);
  }
}

const collections = new WeakMap<object, Record<string, Collection>>();

class EmbeddedCollectionField extends fields.ArrayField {
  static hierarchical = true;

  constructor(documentName: string) {
    super(new fields.ObjectField());
    this.documentName = documentName;
  }

  /** A stored child that is invalid is set aside. */
  override _cleanType(value: Source[], { fallback }: FieldOptions) {
    const model = documentClass(this.documentName);
    const children = value.map((child) => model.cleanData(migrate(model, this.element.clean(child)), { fallback }));
    for (const child of children) child._id ??= randomID();
    return fallback ? children.filter((child) => !this.validate([child])) : children;
  }

  override _validateType(value: Source[]) {
    for (const child of value) assertValid(documentClass(this.documentName), child);
  }

  override initialize(_value: Source[], parent: any) {
    return syncChildren(parent, this.documentName, true);
  }

  override toObject(value: Collection) {
    return value.map((child) => child.toObject(false));
  }
}

/** Makes the collection match the parent's source. A child keeps its identity for as long as it exists. */
export function syncChildren(parent: any, documentName: string, rebuild: boolean): Collection {
  const field = EMBEDDED[parent.documentName]![documentName]!;
  if (!collections.has(parent)) collections.set(parent, {});
  const collection = (collections.get(parent)![field] ??= new Collection());
  const known = new Map(collection.entries());
  const context = { parent, pack: parent.pack, [NESTED]: true };
  collection.clear();
  for (const source of parent._source[field]) {
    const child = known.get(source._id);
    if (child) child._source = source;
    if (child && rebuild) child._initialize(context);
    collection.set(source._id, child ?? new (documentClass(documentName))(source, context));
  }
  return collection;
}

export const text = (initial = "") => new fields.StringField({ required: true, initial });
export const name = () => new fields.StringField({ required: true, blank: false });
export const flag = (initial = false) => new fields.BooleanField({ initial });
export const id = () => new fields.DocumentIdField();
export const group = (schema: Source) => new fields.SchemaField(schema);
export const number = (initial: number | null, options: Source = {}) =>
  new fields.NumberField({ required: true, nullable: initial === null, initial, ...options });
export const image = (initial: unknown = null) => new fields.FilePathField({ categories: ["IMAGE"], initial });
/** Types for 14: `SceneLevelsSetField`. With none, the document is on every level (`canvas-document.d.mts`). */
export const levels = () => new fields.SetField(new fields.StringField());
export const ownership = () => new DocumentOwnershipField({ initial: { default: 0 } });

/** Types for 14, common/data/fields.d.mts: cleaning ensures a default level. */
class DocumentOwnershipField extends fields.ObjectField {
  override _cleanType(value: Source) {
    return { default: 0, ...value };
  }
}

export function common(documentName: string): Source {
  const children = Object.entries(embeddedIn(documentName, session.generation));
  return {
    _id: id(),
    ...Object.fromEntries(children.map(([child, field]) => [field, new EmbeddedCollectionField(child)])),
    // As the types' `DocumentFlagsField`, so a scope holds only an object.
    flags: new fields.TypedObjectField(new fields.ObjectField()),
  };
}

export function typed(documentName: string, initial?: string): Source {
  const choices = () => subtypes(session.manifest, documentName);
  return {
    type: new fields.StringField({ required: true, choices, initial }),
    system: new TypeDataField(documentName),
  };
}

export function stats(): Source {
  const optional = () => new fields.StringField({ required: true, nullable: true, blank: false });
  const versions = { coreVersion: optional(), systemId: optional(), systemVersion: optional() };
  const origins = { compendiumSource: new fields.DocumentUUIDField(), duplicateSource: new fields.DocumentUUIDField() };
  const times = { createdTime: number(null), modifiedTime: number(null), lastModifiedBy: id() };
  return { _stats: group({ ...versions, ...origins, ...times }) };
}

/** What a document in a sidebar directory has. */
export function filed(): Source {
  return { name: name(), folder: reference(), sort: number(0), ownership: ownership(), ...stats() };
}

class ForeignDocumentField extends fields.DocumentIdField {
  override toObject(value: any) {
    return value?.id ?? null;
  }
}

/** Stores an id. The document's class reads it through `defineReference`. */
export function reference(options: Source = {}): fields.DataField {
  return new ForeignDocumentField(options);
}

/** The field reads as the document with that id, looked up each time. */
export function defineReference(model: any, field: string, find: (id: string, document: any) => unknown): void {
  Object.defineProperty(model.prototype, field, {
    get() {
      return find(this._source[field], this) ?? null;
    },
    set() {},
  });
}

export function findFolder(folderId: string, { pack }: Source): unknown {
  return (pack ? globals.game.packs.get(pack) : globals.game).folders.get(folderId);
}
