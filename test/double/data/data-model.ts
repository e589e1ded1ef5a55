import { applyChanges, bareKey, changesBetween, deepClone, isPlain } from "../changes.ts";
import { guarded } from "../hooks.ts";
import type { Source } from "../protocol.ts";
import { globals } from "../session.ts";
import { expandObject } from "../utils/helpers.ts";
import { SchemaField } from "./container-fields.ts";
import { DataModelValidationError, type FieldOptions } from "./data-field.ts";
import { decodeOperators, encodeOperators } from "./operators.ts";

/** A construction option: the source is part of the parent's, is clean already, and is shared. */
export const NESTED = Symbol("nested");

const schemas = new WeakMap<object, SchemaField>();

export class DataModel {
  // The schema's fields become properties. A subclass's class fields would overwrite them, here as in Foundry.
  [field: string]: any;

  constructor(data: Source = {}, options: Source = {}) {
    Object.defineProperty(this, "parent", { value: options.parent ?? null });
    const nested = (options as any)[NESTED];
    const source = nested ? data : this._initializeSource(data, options);
    Object.defineProperty(this, "_source", { value: source, writable: true });
    this._configure(options);
    if (!nested) this.validate();
    this._initialize(options);
  }

  static LOCALIZATION_PREFIXES: string[] = [];

  static defineSchema(): Source {
    throw new Error(`The ${this.name} subclass of DataModel must define its Document schema`);
  }

  static get schema(): SchemaField {
    if (!schemas.has(this)) {
      const name = this.prototype instanceof TypeDataModel ? "system" : undefined;
      schemas.set(this, Object.assign(new SchemaField(this.defineSchema()), { name }));
    }
    return schemas.get(this)!;
  }

  get schema(): SchemaField {
    return (this.constructor as typeof DataModel).schema;
  }

  static cleanData(source: Source = {}, options: FieldOptions = {}): Source {
    return this.schema.clean(source, { ...options, source });
  }

  static migrateData(source: Source): Source {
    return source;
  }

  static migrateDataSafe(source: Source): Source {
    guarded(`${this.name}.migrateData`, () => {
      if (this.migrateData(source) !== source) throw new Error("It must change its argument and return it.");
    });
    return source;
  }

  static validateJoint(_source: Source): void {}

  static fromSource(source: Source, options: Source = {}): any {
    return new this(source, { fallback: true, ...options });
  }

  _initializeSource(data: Source, { fallback = false }: Source = {}): Source {
    const model = this.constructor as typeof DataModel;
    const source = data instanceof DataModel ? data.toObject() : expandObject(data);
    return model.cleanData(migrate(model, source), { fallback });
  }

  _configure(_options: Source): void {}

  _initialize(_options: Source = {}): void {
    const { fields } = this.schema;
    for (const name in fields) this[name] = fields[name].initialize(this._source[name], this);
  }

  reset(): void {
    this._initialize();
  }

  validate({ changes, strict = true }: Source = {}): boolean {
    try {
      if (changes) planUpdate(this, changes);
      else assertValid(this.constructor as typeof DataModel, this._source);
      return true;
    } catch (error) {
      if (strict) throw error;
      return false;
    }
  }

  updateSource(changes: Source = {}, options: Source = {}): Source {
    const diff = planUpdate(this, changes, options);
    if (!options.dryRun) {
      applyChanges(this._source, diff);
      this._initialize();
    }
    return decodeOperators(diff);
  }

  clone(changes: Source = {}, context: Source = {}): any {
    const source = applyChanges(this.toObject(), planUpdate(this, changes));
    return new (this.constructor as typeof DataModel)(source, { parent: this.parent, ...context });
  }

  toObject(source = true): Source {
    return source ? deepClone(this._source) : this.schema.toObject(this);
  }

  toJSON(): Source {
    return this.toObject();
  }
}

export class TypeDataModel extends DataModel {
  prepareBaseData(): void {}
  prepareDerivedData(): void {}
  async _preCreate(..._args: any[]): Promise<boolean | void> {}
  async _preUpdate(..._args: any[]): Promise<boolean | void> {}
  async _preDelete(..._args: any[]): Promise<boolean | void> {}
  _onCreate(..._args: any[]): void {}
  _onUpdate(..._args: any[]): void {}
  _onDelete(..._args: any[]): void {}
}

export function typeModel(documentName: string | undefined, type: string): typeof TypeDataModel | undefined {
  return documentName && globals.CONFIG[documentName].dataModels?.[type];
}

/** Runs on whole sources and on update deltas alike (the system data models article). */
export function migrate(model: any, source: Source, type: string = source.type): Source {
  model.migrateDataSafe(source);
  if (isPlain(source.system)) typeModel(model.documentName, type)?.migrateDataSafe(source.system);
  return source;
}

export function assertValid(model: typeof DataModel, source: Source, names = model.schema.keys()): void {
  for (const name of names) {
    const failure = model.schema.fields[name].validate(source[name], { source });
    if (failure) throw new DataModelValidationError(`${model.name} is invalid. ${name}: ${failure.message}`);
  }
  try {
    model.validateJoint(source);
  } catch (cause) {
    throw new DataModelValidationError(`${model.name} joint validation error: ${(cause as Error).message}`, { cause });
  }
}

/** What an update would really change, once migrated, cleaned and validated. */
export function planUpdate(
  instance: DataModel,
  update: Source,
  { recursive = true, diff = true }: Source = {},
): Source {
  const model = instance.constructor as typeof DataModel;
  const source = instance._source;
  const changes = encodeOperators(migrate(model, expandObject(update), source.type));
  // foundryvtt/foundryvtt#11951: an update with `recursive: false` that gives `system` may change the type.
  const isRetyped = (model as any).documentName && "type" in changes && changes.type !== source.type;
  const before: Source = {};
  const after: Source = {};
  for (const [key, value] of Object.entries(changes)) {
    const name = bareKey(key);
    const field = model.schema.get(name);
    if (!field || name === "_id" || value === undefined) continue;
    // foundryvtt/foundryvtt#14377: a part of a nullable `SchemaField`, written onto null, leaves it invalid.
    if (source[name] === null && isPlain(value) && field.keys?.().some((inner: string) => !(inner in value)))
      throw new DataModelValidationError(`${model.name} is invalid. ${name}: only a part of it was written onto null`);
    before[name] = source[name];
    const merged = recursive ? { [name]: deepClone(source[name]) } : {};
    if (recursive && key === name && (field.constructor as any).hierarchical)
      merged[name] = mergeById(merged[name], value);
    else applyChanges(merged, { [key]: value });
    after[name] = field.clean(merged[name], { source: isRetyped ? { ...source, type: changes.type } : source });
  }
  if (isRetyped && (recursive || !("system" in changes))) {
    throw new DataModelValidationError("The type of a Document can be changed only if its system is replaced.");
  }
  assertValid(model, { ...source, ...after }, Object.keys(after));
  const result = changesBetween(before, after);
  return diff ? result : withUnchanged(result, changes, after);
}

function mergeById(children: Source[], updates: Source[]): Source[] {
  const known = new Map(children.map((child) => [child._id, child]));
  for (const update of updates) {
    if (known.has(update._id)) applyChanges(known.get(update._id)!, update);
    else children.push(update);
  }
  return children;
}

function withUnchanged(diff: Source, asked: Source, after: Source): Source {
  for (const key of Object.keys(asked).filter((name) => name in after)) {
    diff[key] = isPlain(asked[key]) && after[key] ? withUnchanged(diff[key] ?? {}, asked[key], after[key]) : after[key];
  }
  return diff;
}
