import { deepClone } from "../changes.ts";
import { TypeDataModel } from "../data/data-model.ts";
import * as fields from "../data/fields.ts";
import { UUID } from "../data/value-fields.ts";
import type { Source } from "../protocol.ts";
import { globals, session } from "../session.ts";
import { deprecated, notModelled } from "../strict.ts";
import { ClientDocument } from "./client-document.ts";
import { metadata } from "./document.ts";
import { CHANGE_TYPES } from "./effect-changes.ts";
import { common, flag, group, id, image, name, number, stats, text, typed } from "./schema.ts";

const UNITS = ["seconds", "rounds", "turns"];
const nullableText = () => new fields.StringField({ required: true, nullable: true, blank: false });

export class ActiveEffectTypeDataModel extends TypeDataModel {
  static override defineSchema() {
    const value = new fields.DataField({ required: true, nullable: true, initial: "" });
    const change = {
      key: text(),
      type: text("add"),
      value,
      phase: text("initial"),
      priority: new fields.NumberField(),
    };
    return { changes: new fields.ArrayField(group(change)) };
  }
}

function schema13(): Source {
  const change = { key: text(), value: text(), mode: number(2, { integer: true }), priority: number(null) };
  const numbers = [...UNITS, "startTime", "startRound", "startTurn"].map((key) => [key, number(null)]);
  const duration = group({ ...Object.fromEntries(numbers), combat: id() });
  return { changes: new fields.ArrayField(group(change)), duration, origin: nullableText() };
}

function schema14(): Source {
  // Types for 14, `DurationSchema` and `StartSchema` in client/documents/active-effect.d.mts.
  const initial = ({ duration }: Source = {}) => (typeof duration?.value === "number" ? "turnStart" : null);
  const expiry = new fields.StringField({ required: true, nullable: true, blank: false, initial });
  const start = { time: number(0), round: number(null), turn: number(null), initiative: number(null) };
  return {
    duration: group({ value: number(null), units: text("seconds"), expiry, expired: flag() }),
    start: new fields.SchemaField({ ...start, combat: id(), combatant: id() }, { nullable: true, initial: null }),
    origin: new fields.DocumentUUIDField(),
    showIcon: number(1, { choices: [0, 1, 2] }),
  };
}

function parsed(value: unknown): unknown {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

/** Foundry 14's registry, for rounds only: it marks what it tracks as expired (release notes 14.353, issue 13667). */
export async function expireTracked(combat: any): Promise<void> {
  for (const effect of combat.combatants.contents.flatMap(({ actor }: Source) => actor?.effects.contents ?? [])) {
    const { units, value, expired } = effect.duration;
    const isOver = units === "rounds" && combat.round >= (effect.start?.round ?? 0) + value;
    if (effect.isExpiryTrackable && isOver && !expired) await effect.update({ duration: { expired: true } });
  }
}

export class ActiveEffect extends ClientDocument {
  static override get metadata() {
    return metadata("ActiveEffect");
  }

  static override defineSchema() {
    return {
      ...common("ActiveEffect"),
      ...typed("ActiveEffect", "base"),
      ...stats(),
      ...(session.generation < 14 ? schema13() : schema14()),
      name: name(),
      img: image(),
      description: new fields.HTMLField(),
      disabled: flag(),
      transfer: flag(true),
      tint: text("#ffffff"),
      statuses: new fields.SetField(name()),
      sort: number(0),
    };
  }

  /** Foundry 14 reads Foundry 13's shape (issue 13740). Of several units it keeps the seconds (issue 14112). */
  static override migrateData(source: Source): Source {
    if (session.generation < 14) return source;
    if (Array.isArray(source.changes)) {
      (source.system ??= {}).changes = source.changes.map(({ mode = 2, value, ...change }: Source) => {
        return { type: CHANGE_TYPES[mode] ?? `custom.${mode}`, value: parsed(value), ...change };
      });
      delete source.changes;
    }
    // Types for 14, at `migrateData` in common/documents/active-effect.d.mts.
    const { startTime: time, startRound: round = null, startTurn: turn = null, combat = null } = source.duration ?? {};
    if (typeof time === "number") source.start ??= { time, round, turn, combat, combatant: null, initiative: null };
    const units = UNITS.find((unit) => typeof source.duration?.[unit] === "number");
    if (units) source.duration = { value: source.duration[units], units };
    if (source.origin && !UUID.test(source.origin)) source.origin = null;
    return source;
  }

  static async fromStatusEffect(statusId: string, options: Source = {}): Promise<ActiveEffect> {
    const status = globals.CONFIG.statusEffects.find((entry: Source) => entry.id === statusId);
    if (!status) throw new Error(`Invalid status ID "${statusId}" provided to ActiveEffect.fromStatusEffect`);
    const data = deepClone<Source>(status);
    const statuses = [...new Set([statusId, ...(data.statuses ?? [])])];
    if (statuses.length > 1 && !data._id)
      throw new Error("Status effects with implicit statuses must have a static _id");
    return new this({ showIcon: 2, ...data, name: globals.game.i18n.localize(data.name), statuses }, options);
  }

  override _initialize(options?: Source): void {
    if (session.generation >= 14) {
      Object.defineProperty(this, "changes", { get: () => deprecated(14, "ActiveEffect#changes"), configurable: true });
    }
    super._initialize(options);
    // Types for 14, at `shimData` in common/documents/active-effect.d.mts.
    const get = () => deprecated(14, "ActiveEffect#duration.startTime");
    for (const duration of session.generation >= 14 ? [this.duration, this._source.duration] : [])
      Object.defineProperty(duration, "startTime", { get, configurable: true });
  }

  get isSuppressed(): boolean {
    return this.system.isSuppressed ?? this.duration.expired ?? false;
  }

  get isExpiryTrackable(): boolean {
    return session.generation < 14 ? notModelled("ActiveEffect#isExpiryTrackable") : this.isTemporary;
  }

  get active(): boolean {
    return !this.disabled && !this.isSuppressed;
  }

  get target(): any {
    if (this.parent?.documentName === "Actor") return this.parent;
    return this.transfer ? (this.parent?.parent ?? null) : this.parent;
  }

  get isTemporary(): boolean {
    if (session.generation >= 14) return this.duration.value !== null || this.duration.expiry !== null;
    return UNITS.some((unit) => this.duration[unit] > 0) || this.statuses.size > 0;
  }

  override async _preCreate(...args: any[]): Promise<boolean | void> {
    if ((await super._preCreate(...args)) === false) return false;
    if (this.parent?.documentName !== "Actor") return;
    const { time, combat } = globals.game;
    const moment = { time: time.worldTime, round: combat?.round ?? null, turn: combat?.turn ?? null };
    const start = { ...moment, combat: null, combatant: null, initiative: null };
    const duration = { startTime: start.time, startRound: start.round, startTurn: start.turn };
    this.updateSource({ transfer: false, ...(session.generation < 14 ? { duration } : { start }) });
  }
}
