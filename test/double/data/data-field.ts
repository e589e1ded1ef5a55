import { deepClone } from "../changes.ts";
import type { Source } from "../protocol.ts";

export class DataModelValidationError extends Error {
  override name = "DataModelValidationError";
}

export interface FieldOptions {
  /** The whole source that the value belongs to. */
  source?: Source;
  /** Stored data: an invalid value gives way to the initial one. */
  fallback?: boolean;
}

export class DataField {
  // A field's options become its properties.
  [option: string]: any;

  constructor(options: Source = {}) {
    const defaults = (this.constructor as typeof DataField)._defaults;
    Object.assign(this, { name: undefined, parent: undefined, options }, defaults);
    for (const key of Object.keys(defaults)) if (key in options) this[key] = options[key];
  }

  static get _defaults(): Source {
    const text = { label: "", hint: "", validationError: "is not a valid value" };
    return { required: false, nullable: false, initial: undefined, readonly: false, gmOnly: false, ...text };
  }

  get fieldPath(): string {
    return [this.parent?.fieldPath, this.name].filter(Boolean).join(".");
  }

  getInitialValue(source?: Source): any {
    if (this.initial !== undefined) {
      return typeof this.initial === "function" ? this.initial(source) : deepClone(this.initial);
    }
    return this.required && this.nullable ? null : undefined;
  }

  /** Null in a field that is not nullable is left for validation to refuse (issue 13804). */
  clean(value: any, options: FieldOptions = {}): any {
    if (value === undefined) return this.getInitialValue(options.source);
    const cast = value === null ? null : this._cast(value);
    const cleaned = cast === null ? null : this._cleanType(cast, options);
    if (!options.fallback || (cleaned !== null && (this.constructor as any).recursive)) return cleaned;
    return this.validate(cleaned, options) ? this.getInitialValue(options.source) : cleaned;
  }

  _cast(value: any): any {
    return value;
  }

  _cleanType(value: any, _options: FieldOptions): any {
    return value;
  }

  /** Returns the failure, if there is one. */
  validate(value: any, options: FieldOptions = {}): { message: string } | undefined {
    if (value === undefined) return this.required ? { message: "may not be undefined" } : undefined;
    if (value === null) return this.nullable ? undefined : { message: "may not be null" };
    try {
      this._validateType(value, options);
      return this.options.validate?.(value, options) === false ? { message: this.validationError } : undefined;
    } catch (error) {
      return { message: (error as Error).message };
    }
  }

  _validateType(_value: any, _options: FieldOptions): void {}

  initialize(value: any, _model?: any): any {
    return value;
  }

  toObject(value: any): any {
    return value;
  }

  _getField(path: string[]): DataField | undefined {
    return path.length === 0 ? this : undefined;
  }
}
