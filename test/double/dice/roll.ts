import { applyChosenMode } from "../documents/message-mode.ts";
import { throughJson, type Source } from "../protocol.ts";
import { globals } from "../session.ts";
import { escapeHTML, getProperty } from "../utils/helpers.ts";
import { parseTerms, totalOf } from "./parse.ts";
import * as terms from "./terms.ts";

function evaluateOnce<T extends Roll>(roll: T, options: Source): T {
  if (roll._evaluated) throw new Error(`The ${roll.constructor.name} has already been evaluated and is now immutable`);
  roll._evaluated = true;
  for (const term of roll.terms) if (!term._evaluated) term.evaluate(options);
  roll._total = roll._evaluateTotal();
  return roll;
}

export class Roll {
  data: Source;
  options: Source;
  terms: terms.RollTerm[];
  _formula: string;
  _evaluated = false;
  _total: number | undefined;

  constructor(formula = "", data: Source = {}, options: Source = {}) {
    if (typeof formula !== "string") throw new Error("A dice formula must be a string.");
    this.data = data;
    this.options = options;
    this.terms = parseTerms(Roll.replaceFormulaData(formula, data, { missing: "0" }));
    this._formula = this.formula;
  }

  static create(formula: string, data?: Source, options?: Source): Roll {
    return new globals.CONFIG.Dice.rolls[0](formula, data, options);
  }

  static replaceFormulaData(formula: string, data: Source, { missing }: Source = {}): string {
    return formula.replace(/@([\w.-]+)/g, (match, path) => String(getProperty(data, path) ?? missing ?? match).trim());
  }

  static validate(formula: string): boolean {
    try {
      new Roll(formula.replace(/@[\w.-]+/g, "1")).evaluateSync({ minimize: true });
      return true;
    } catch {
      return false;
    }
  }

  /** The constructor runs again, and `data` is gone. */
  static fromData(data: Source): Roll {
    if (data.class && data.class !== this.name) {
      const found = globals.CONFIG.Dice.rolls.find(({ name }: Source) => name === data.class);
      if (!found) throw new Error(`Unable to recreate ${data.class} instance from provided data`);
      return found.fromData(data);
    }
    const roll = new this(data.formula, data.data, data.options);
    roll.terms = throughJson(data.terms).map((term: Source) => new (terms as Source)[term.class](term));
    if (data.evaluated ?? true) Object.assign(roll, { _evaluated: true, _total: data.total });
    return roll;
  }

  static fromJSON(json: string): Roll {
    return this.fromData(JSON.parse(json));
  }

  get formula(): string {
    return this.terms
      .map((term) => term.formula)
      .join("")
      .replace(/ +/g, " ")
      .trim();
  }

  get total(): number | undefined {
    return this._total;
  }

  get result(): string {
    return this.terms.map((term) => term.total).join("");
  }

  get dice(): terms.Die[] {
    return this.terms.flatMap((term) => (term instanceof terms.Die ? [term] : (term.roll?.dice ?? [])));
  }

  get isDeterministic(): boolean {
    return this.terms.every((term) => term.isDeterministic);
  }

  async evaluate(options: Source = {}): Promise<this> {
    return evaluateOnce(this, options);
  }

  evaluateSync(options: Source = {}): this {
    if (!this.isDeterministic && !options.minimize && !options.maximize) {
      throw new Error("This Roll contains terms that cannot be synchronously evaluated.");
    }
    return evaluateOnce(this, options);
  }

  _evaluateTotal(): number {
    const total = totalOf(this.terms);
    if (!Number.isFinite(total)) throw new Error(`The formula "${this.formula}" did not produce a numeric result.`);
    return total;
  }

  clone(): this {
    return new (this.constructor as any)(this._formula, this.data, this.options);
  }

  async reroll(options?: Source): Promise<this> {
    return this.clone().evaluate(options);
  }

  async render({ flavor, isPrivate = false }: Source = {}): Promise<string> {
    if (!this._evaluated) await this.evaluate();
    const heading = !isPrivate && (flavor ?? this.options.flavor);
    const [formula, total] = isPrivate ? ["???", "?"] : [escapeHTML(this._formula), this.total];
    const result = `<div class="dice-formula">${formula}</div><h4 class="dice-total">${total}</h4>`;
    const above = heading ? `<div class="dice-flavor">${escapeHTML(heading)}</div>` : "";
    return `<div class="dice-roll">${above}<div class="dice-result">${result}</div></div>`;
  }

  /** Unlike `ChatMessage.create`, this falls back to the user's chosen mode (issue 11315). */
  async toMessage(messageData: Source = {}, { create = true, ...options }: Source = {}): Promise<any> {
    if (!this._evaluated) await this.evaluate();
    const { ChatMessage, sounds } = globals.CONFIG;
    const data = { content: String(this.total), sound: sounds.dice, ...messageData, rolls: [this] };
    const source = new ChatMessage.documentClass(applyChosenMode(data, options)).toObject();
    return create ? ChatMessage.documentClass.create(source) : source;
  }

  toJSON(): Source {
    const { options, _formula: formula, total, _evaluated: evaluated } = this;
    const parts = this.terms.map((term) => term.toJSON());
    return { class: this.constructor.name, options, dice: [], formula, terms: parts, total, evaluated };
  }
}
