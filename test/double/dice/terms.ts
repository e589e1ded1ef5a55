import { withFaces } from "../loaded-dice.ts";
import type { Source } from "../protocol.ts";
import { globals } from "../session.ts";

export class RollTerm {
  [attribute: string]: any;

  static SERIALIZE_ATTRIBUTES: string[] = [];

  constructor({ options = {}, evaluated = false }: Source = {}) {
    Object.assign(this, { options, _evaluated: evaluated });
  }

  get formula(): string {
    return this.expression;
  }

  evaluate(): this {
    if (this._evaluated)
      throw new Error(`The ${this.constructor.name} has already been evaluated and is now immutable`);
    this._evaluated = true;
    return this;
  }

  toJSON(): Source {
    const own = (this.constructor as typeof RollTerm).SERIALIZE_ATTRIBUTES.map((key) => [key, this[key]]);
    return {
      class: this.constructor.name,
      options: this.options,
      evaluated: this._evaluated,
      ...Object.fromEntries(own),
    };
  }
}

export class NumericTerm extends RollTerm {
  static override SERIALIZE_ATTRIBUTES = ["number"];

  constructor(data: Source) {
    super(data);
    this.number = data.number;
  }

  get expression(): string {
    return String(this.number);
  }

  get total(): number {
    return this.number;
  }
}

export class OperatorTerm extends RollTerm {
  static override SERIALIZE_ATTRIBUTES = ["operator"];

  constructor(data: Source) {
    super(data);
    this.operator = data.operator;
  }

  get expression(): string {
    return ` ${this.operator} `;
  }

  get total(): string {
    return this.expression;
  }
}

export class Die extends RollTerm {
  static override SERIALIZE_ATTRIBUTES = ["number", "faces", "modifiers", "results"];

  constructor({ number = 1, faces = 6, modifiers = [], results = [], ...data }: Source = {}) {
    super(data);
    Object.assign(this, { number, faces, modifiers, results });
  }

  get expression(): string {
    return `${this.number}d${this.faces}${this.modifiers.join("")}`;
  }

  get values(): number[] {
    return this.results.filter(({ active }: Source) => active).map(({ result }: Source) => result);
  }

  get total(): number | undefined {
    return this._evaluated ? this.values.reduce((sum, value) => sum + value, 0) : undefined;
  }

  randomFace(): number {
    return Math.ceil((1 - withFaces(this.faces, () => globals.CONFIG.Dice.randomUniform())) * this.faces);
  }

  override evaluate(): this {
    super.evaluate();
    if (this.number > 999) throw new Error("You may not evaluate a DiceTerm with more than 999 requested results");
    while (this.results.length < this.number) {
      this.results.push({ result: this.randomFace(), active: true });
    }
    for (const modifier of this.modifiers) {
      const falling = this.results.toSorted((a: Source, b: Source) => b.result - a.result);
      const dropped = falling.slice(Number(modifier.slice("kh".length)));
      for (const result of dropped) Object.assign(result, { active: false, discarded: true });
    }
    return this;
  }
}
