import { deepClone, isPlain } from "../changes.ts";
import type { Source } from "../protocol.ts";
import { session } from "../session.ts";
import { DataField, type FieldOptions } from "./data-field.ts";

function adopt(parent: DataField, name: string, field: DataField): DataField {
  if (!(field instanceof DataField)) throw new Error(`The "${name}" field is not an instance of the DataField class.`);
  if (field.parent) throw new Error(`The "${name}" field already belongs to some other parent and may not be reused.`);
  return Object.assign(field, { name, parent });
}

function check(key: string | number, field: DataField, value: unknown, options: FieldOptions): void {
  const failure = field.validate(value, options);
  if (failure) throw new Error(`${key}: ${failure.message}`);
}

function mapValues(object: Source | null | undefined, transform: (value: any, key: string) => unknown) {
  if (!object) return object;
  const result: Source = {};
  for (const key of Object.keys(object)) result[key] = transform(object[key], key);
  return result;
}

export class ObjectField extends DataField {
  static override get _defaults() {
    return { ...super._defaults, required: true };
  }

  override getInitialValue(source?: Source) {
    return this.initial === undefined && this.required && !this.nullable ? {} : super.getInitialValue(source);
  }

  override _cast(value: any) {
    const object = value.toObject?.() ?? value;
    return isPlain(object) ? object : {};
  }

  override _validateType(value: any, _options: FieldOptions) {
    if (!isPlain(value)) throw new Error("must be an object");
  }

  override initialize(value: any, _model?: any) {
    return deepClone(value);
  }

  override toObject(value: any) {
    return deepClone(value);
  }
}

export class SchemaField extends DataField {
  static recursive = true;

  constructor(fields: Record<string, DataField>, options: Source = {}) {
    super(options);
    this.fields = mapValues(fields, (field, name) => adopt(this, name, field));
  }

  static override get _defaults() {
    return { ...super._defaults, required: true };
  }

  *[Symbol.iterator]() {
    yield* this.values();
  }

  keys(): string[] {
    return Object.keys(this.fields);
  }

  values(): DataField[] {
    return Object.values(this.fields);
  }

  entries(): [string, DataField][] {
    return Object.entries(this.fields);
  }

  has(name: string): boolean {
    return Object.hasOwn(this.fields, name);
  }

  get(name: string): DataField | undefined {
    return this.has(name) ? this.fields[name] : undefined;
  }

  getField(path: string | string[]): DataField | undefined {
    return this._getField(typeof path === "string" ? path.split(".") : path);
  }

  override _getField([name, ...rest]: string[]): DataField | undefined {
    return name === undefined ? this : this.get(name)?._getField(rest);
  }

  override getInitialValue(source?: Source) {
    const initial = this.initial === undefined && this.required ? {} : super.getInitialValue(source);
    return initial && this._cleanType(initial, { source });
  }

  override _cast(value: any) {
    return typeof value === "object" && !Array.isArray(value) ? (value.toObject?.() ?? value) : {};
  }

  override _cleanType(value: Source, options: FieldOptions) {
    const cleaned: Source = {};
    for (const name in this.fields) {
      const inner = this.fields[name].clean(value[name], options);
      if (inner !== undefined) cleaned[name] = inner;
    }
    return cleaned;
  }

  override _validateType(value: Source, options: FieldOptions) {
    for (const name in this.fields) check(name, this.fields[name], value[name], options);
  }

  override initialize(value: any, model?: any) {
    return value && mapValues(this.fields, (field, name) => field.initialize(value[name], model));
  }

  override toObject(value: any) {
    return value && mapValues(this.fields, (field, name) => field.toObject(value[name]));
  }
}

export class TypedObjectField extends ObjectField {
  static recursive = true;

  constructor(element: DataField, options: Source = {}) {
    super(options);
    this.element = adopt(this, "element", element);
  }

  static override get _defaults() {
    return { ...super._defaults, validateKey: undefined };
  }

  override _cleanType(value: Source, options: FieldOptions) {
    const kept = Object.entries(value).filter(([key]) => this.validateKey?.(key) !== false);
    return mapValues(Object.fromEntries(kept), (entry) => this.element.clean(entry, options));
  }

  override _validateType(value: Source, options: FieldOptions) {
    for (const key of Object.keys(value)) check(key, this.element, value[key], options);
  }

  override initialize(value: any, model?: any) {
    return mapValues(value, (entry) => this.element.initialize(entry, model));
  }

  override toObject(value: any) {
    return mapValues(value, (entry) => this.element.toObject(entry));
  }

  /** Foundry 13 finds no field inside (issue 13249). */
  override _getField([key, ...rest]: string[]): DataField | undefined {
    if (key === undefined) return this;
    return session.generation < 14 ? undefined : this.element._getField(rest);
  }
}

export class ArrayField extends DataField {
  static recursive = true;

  constructor(element: DataField, options: Source = {}) {
    super(options);
    this.element = adopt(this, "element", element);
  }

  static override get _defaults() {
    return { ...super._defaults, required: true, min: 0, max: Infinity };
  }

  override getInitialValue(source?: Source) {
    return this.initial === undefined && this.required ? [] : super.getInitialValue(source);
  }

  /** A form sends `list.0.name`, which arrives as an object with numbers for keys. */
  override _cast(value: any) {
    if (value instanceof Set) return [...value];
    if (!isPlain(value)) return Array.isArray(value) ? value : [value];
    const numbered = Object.entries(value).filter(([key]) => /^\d+$/.test(key));
    return Array.from(Object.assign([], Object.fromEntries(numbered)));
  }

  override _cleanType(value: any[], options: FieldOptions) {
    return value.map((entry) => this.element.clean(entry, options));
  }

  override _validateType(value: any[], options: FieldOptions) {
    if (!Array.isArray(value)) throw new Error("must be an Array");
    if (value.length < this.min || value.length > this.max) throw new Error("has the wrong number of elements");
    value.forEach((entry, index) => check(index, this.element, entry, options));
  }

  override initialize(value: any, model?: any): any {
    return value && value.map((entry: any) => this.element.initialize(entry, model));
  }

  override toObject(value: any) {
    return value && Array.from(value, (entry) => this.element.toObject(entry));
  }
}

export class SetField extends ArrayField {
  override initialize(value: any, model?: any) {
    return value && new Set(super.initialize(value, model));
  }
}
