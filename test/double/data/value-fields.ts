import type { Source } from "../protocol.ts";
import { DataField } from "./data-field.ts";

function checkChoice(field: DataField, value: unknown): void {
  const choices = typeof field.choices === "function" ? field.choices() : field.choices;
  if (!choices || (Array.isArray(choices) ? choices.includes(value) : Object.hasOwn(choices, String(value)))) return;
  throw new Error(`${value} is not a valid choice`);
}

export class BooleanField extends DataField {
  static override get _defaults() {
    return { ...super._defaults, required: true, initial: false };
  }

  override _cast(value: any) {
    return typeof value === "string" ? value === "true" : typeof value !== "object" && Boolean(value);
  }
}

export class NumberField extends DataField {
  constructor(options: Source = {}) {
    super(options);
    if (this.choices) this.nullable = options.nullable ?? false;
  }

  static override get _defaults() {
    const limits = { min: undefined, max: undefined, step: undefined, choices: undefined };
    return { ...super._defaults, ...limits, nullable: true, integer: false, positive: false };
  }

  override _cast(value: any) {
    return value === "" ? null : Number(value);
  }

  override _cleanType(value: number) {
    const rounded = this.integer ? Math.round(value) : value;
    const stepped = this.step ? Number((Math.round(rounded / this.step) * this.step).toFixed(8)) : rounded;
    return Math.min(Math.max(stepped, this.min ?? -Infinity), this.max ?? Infinity);
  }

  override _validateType(value: number) {
    if (!Number.isFinite(value)) throw new Error("must be a finite number");
    if (this.positive && value <= 0) throw new Error("must be a positive number");
    if (this.integer && !Number.isInteger(value)) throw new Error("must be an integer");
    if (value < (this.min ?? -Infinity) || value > (this.max ?? Infinity)) throw new Error("is out of range");
    checkChoice(this, value);
  }
}

export class StringField extends DataField {
  constructor(options: Source = {}) {
    super(options);
    if (this.choices) Object.assign(this, { nullable: options.nullable ?? false, blank: options.blank ?? false });
  }

  static override get _defaults() {
    return { ...super._defaults, blank: true, trim: true, choices: undefined, textSearch: false };
  }

  override getInitialValue(source?: Source) {
    return this.initial === undefined && this.required && this.blank ? "" : super.getInitialValue(source);
  }

  override _cast(value: any) {
    const text = this.trim ? String(value).trim() : String(value);
    return text === "" && !this.blank && this.nullable ? null : text;
  }

  override _validateType(value: any) {
    if (typeof value !== "string") throw new Error("must be a string");
    if (value !== "") checkChoice(this, value);
    else if (!this.blank) throw new Error("may not be a blank string");
  }
}

export class HTMLField extends StringField {
  static override get _defaults() {
    return { ...super._defaults, required: true };
  }
}

const REFERENCE = { required: true, blank: false, nullable: true, initial: null };

export class DocumentIdField extends StringField {
  static override get _defaults() {
    return { ...super._defaults, ...REFERENCE, readonly: true };
  }

  override _cast(value: any) {
    return super._cast(value._source?._id ?? value);
  }

  override _validateType(value: any) {
    if (!/^[a-zA-Z0-9]{16}$/.test(value)) throw new Error("must be a valid 16-character alphanumeric ID");
  }
}

export const UUID = /^(?:Compendium\.[\w-]+\.[\w-]+\.)?(?:\w+\.[a-zA-Z0-9]{16}\.)*(\w+)\.[a-zA-Z0-9]{16}$/;

export class DocumentUUIDField extends StringField {
  static override get _defaults() {
    return { ...super._defaults, ...REFERENCE, type: undefined };
  }

  override _validateType(value: any) {
    const type = UUID.exec(value)?.[1];
    if (!type) throw new Error("must be a valid UUID");
    if (this.type && type !== this.type) throw new Error(`must be the UUID of a ${this.type}`);
  }
}

const EXTENSIONS: Source = {
  IMAGE: "apng|avif|bmp|gif|jpeg|jpg|png|svg|tiff|webp",
  VIDEO: "m4v|mp4|ogv|webm",
  AUDIO: "aac|flac|m4a|mid|mp3|ogg|opus|wav|webm",
};

export class FilePathField extends StringField {
  constructor(options: Source = {}) {
    super(options);
    if (this.categories.length === 0) throw new Error("The categories of a FilePathField must not be empty.");
  }

  static override get _defaults() {
    return { ...super._defaults, ...REFERENCE, required: false, categories: [] };
  }

  override _validateType(value: any) {
    super._validateType(value);
    const extensions = this.categories.map((category: string) => EXTENSIONS[category]).join("|");
    if (value && !new RegExp(`\\.(${extensions})(\\?.*)?$`, "i").test(value)) {
      throw new Error("does not have a valid file extension");
    }
  }
}
