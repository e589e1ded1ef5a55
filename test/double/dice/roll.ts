import { applyChosenMode } from "../documents/message-mode.ts";
import { throughJson, type Source } from "../protocol.ts";
import { globals } from "../session.ts";
import { escapeHTML } from "../utils/helpers.ts";
import { parseTerms, totalOf } from "./parse.ts";
import * as terms from "./terms.ts";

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
    this.terms = parseTerms(formula);
    this._formula = this.formula;
  }

  static create(formula: string, data?: Source, options?: Source): Roll {
    return new globals.CONFIG.Dice.rolls[0](formula, data, options);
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

  get dice(): terms.Die[] {
    return this.terms.filter((term) => term instanceof terms.Die);
  }

  async evaluate(): Promise<this> {
    if (this._evaluated)
      throw new Error(`The ${this.constructor.name} has already been evaluated and is now immutable`);
    this._evaluated = true;
    for (const term of this.terms) term.evaluate();
    this._total = totalOf(this.terms);
    return this;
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
