import { term } from "../../i18n.ts";
import { gainedBy } from "../../rules/advancement/advancement.ts";
import { originNumbers, startingScores, type OriginNumber } from "../../rules/advancement/origins.ts";
import type { Protection } from "../../rules/combat/hit.ts";
import type { Creature, CreatureState } from "../../rules/creature/creature.ts";
import { PLAIN_ADJUSTMENTS } from "../../rules/creature/effect-keys.ts";
import { changedNumbers, creatureWith, type Baseline } from "../../rules/creature/effects.ts";
import type { Payer } from "../../rules/creature/payment.ts";
import { storedValue } from "../../rules/creature/pools.ts";
import { protectionOf } from "../../rules/creature/protection.ts";
import { prepareSkills, type Skill } from "../../rules/creature/skills.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { packHistory, withinLimit, type History, type HistoryEntry } from "../../rules/history/history.ts";
import { weigh, type Placement } from "../../rules/inventory/load.ts";
import { mapValues, own } from "../../rules/records.ts";
import { fortuneOf } from "../../rules/tests/fortune.ts";
import type { Fortune } from "../../rules/tests/test.ts";
import { creatureFor, rulesetOf } from "../../settings.ts";
import { plainEffect } from "../given-effect.ts";
import type { ArmorData } from "../item/armor-data.ts";
import { originsOf } from "../item/origin.ts";
import { burdensOf } from "./burdens.ts";
import { creatureSchema, type CreatureSchema } from "./creature-schema.ts";
import { profileOf } from "./profile.ts";
import { historyOf } from "./vitals.ts";
import { storedTags } from "../tags.ts";

type Base = foundry.abstract.TypeDataModel<CreatureSchema, Actor.Implementation>;
type PoolUpdate = Record<string, { value?: unknown } | null>;

/** Characters and NPCs. */
export class CreatureData extends foundry.abstract.TypeDataModel<CreatureSchema, Actor.Implementation> {
  declare attributes: Creature["attributes"];
  declare pools: Creature["pools"];
  declare skills: Record<string, Skill>;
  declare adjust: Record<string, number>;
  declare stats: Creature["stats"];
  declare load: { bulk: number; level: number };
  /** Absent if this release does not know the actor's game; its stored data is then shown and left alone. */
  declare creature: Creature | undefined;
  declare placements: ReadonlyMap<string, Placement>;
  /** The creature before any effect, from which the rules work out what other effects would make of it. */
  declare baseline: Baseline;

  static override defineSchema(): CreatureSchema {
    return creatureSchema();
  }

  /** The suit of armor that is worn. */
  get armor(): ArmorData | null {
    for (const item of this.parent.items) {
      if (item.isType("armor") && item.system.kind !== "shield" && item.isInUse) return item.system;
    }
    return null;
  }

  /** All that stands between a hit and its Health, but for a shield. An effect's armor is of a kind with the suit's. */
  get protection(): Protection {
    return this.creature ? protectionOf(this.creature) : { armor: 0, wards: false, guards: [] };
  }

  /** What the Weak or Elite switch adds to every score. */
  get tierShift(): number {
    return own(rulesetOf(this.ruleset)?.npcs?.tiers ?? {}, this.tier) ?? 0;
  }

  /** The stored scores with the ancestry's offsets: all that does not come and go. */
  lastingScores(ruleset: Ruleset): Record<string, number> {
    const ancestries = this.parent.items.contents.filter((item) => item.isType("ancestry"));
    return mapValues(ruleset.attributes, (_, key) => {
      const stored = this._source.attributes[key]?.score ?? ruleset.scores.initial;
      return ancestries.reduce((score, { system }) => score + (system.offsets[key] ?? 0), stored);
    });
  }

  /** What its ancestry and class do to pools and stats, each with the item's name. */
  originNumbers(ruleset: Ruleset): (OriginNumber & { name: string })[] {
    return originsOf(this.parent).flatMap(({ name, type, system }) => {
      const scores = startingScores(ruleset, this.lastingScores(ruleset), this.ledger);
      return originNumbers(ruleset, type, system.numbers, scores).map((each) => ({ ...each, name }));
    });
  }

  get trainedByClass(): string[] {
    const { trained = {} } = this.parent.items.contents.find((item) => item.isType("class"))?.system ?? {};
    return Object.keys(trained).filter((key) => trained[key]);
  }

  /** An attribute may stand where a skill is asked for, so its key is named too. */
  skillLabel(key: string): string {
    const ruleset = rulesetOf(this.ruleset);
    if (ruleset && own(ruleset.skills, key)) return term(ruleset, `skill.${key}`);
    return (
      own(this.skills, key)?.label ?? (ruleset && own(this.attributes, key) ? term(ruleset, `attribute.${key}`) : key)
    );
  }

  /** Its own size, or else its ancestry's, or else the game's usual one. */
  sizeIn({ sizes }: Ruleset): string | undefined {
    if (!sizes) return undefined;
    const ancestry = this.parent.items.contents.find((item) => item.isType("ancestry"));
    return (
      [this.size, ancestry?.system.size.trim().toLowerCase() ?? ""].find((key) => sizes.keys.includes(key)) ??
      sizes.initial
    );
  }

  fortuneIn(creature: Creature): Fortune | undefined {
    const { fortune } = creature.ruleset;
    return fortune && (this.parent.type === "npc" ? fortune.npc : fortuneOf(creature, this.fortune));
  }

  asPayer(creature: Creature): Payer {
    const { attributes, scores } = creature.ruleset;
    const stored = this._source.attributes;
    return { creature, storedScores: mapValues(attributes, (_, key) => stored[key]?.score ?? scores.initial) };
  }

  /** Every key that an effect may target holds a number by now: Foundry 13 guesses a type from what it finds. */
  override prepareBaseData(): void {
    const ruleset = rulesetOf(this.ruleset);
    this.stats = {};
    this.adjust = {};
    this.load = { bulk: 0, level: 0 };
    hide(this, "placements", new Map());
    if (!ruleset) return;

    for (const key of [...Object.keys(ruleset.pools), ...Object.keys(ruleset.stats), ...PLAIN_ADJUSTMENTS]) {
      this.adjust[key] = 0;
    }
    const { tierShift } = this;
    this.attributes = mapValues(this.lastingScores(ruleset), (score) => ({ score: score + tierShift, bonus: 0 }));
    this.skills = prepareSkills(ruleset, this._source.skills);

    const { bulk, placements } = weigh(ruleset.load, burdensOf(this.parent.items));
    this.load.bulk = bulk;
    this.placements = placements;
  }

  override prepareDerivedData(): void {
    const ruleset = rulesetOf(this.ruleset);
    if (!ruleset) return hide(this, "creature", undefined);
    const fromOrigins = this.originNumbers(ruleset);
    const added = (key: string): number =>
      (ruleset.advancement?.improvements ? gainedBy(this.ledger, key) : 0) +
      (fromOrigins.find((each) => each.key === key && !each.sets)?.value ?? 0);
    const { parent, armor, tierShift } = this;
    const effects = parent.appliedEffects.map(plainEffect);
    const before = {
      scores: mapValues(this.lastingScores(ruleset), (score) => score + tierShift),
      adjust: mapValues(this.adjust, () => 0),
    };
    // Foundry has applied the effects. Whatever the rules would not have made of them is a module's doing, and is kept.
    const expected = changedNumbers(
      before,
      effects.flatMap(({ changes }) => changes),
    );
    const addedLast = {
      scores: mapValues(expected.scores, (score, key) => finiteOr(this.attributes[key]?.score, score) - score),
      adjust: mapValues(expected.adjust, (value, key) => finiteOr(this.adjust[key], value) - value + added(key)),
    };
    const state: CreatureState = {
      ...before,
      pools: mapValues(ruleset.pools, (_, key) => this._source.pools[key]?.value ?? null),
      overrides: this.overrides,
      starts: Object.fromEntries(fromOrigins.filter(({ sets }) => sets).map(({ key, value }) => [key, value])),
      statuses: [],
      bulk: this.load.bulk,
      // A hide does not slow its owner as a suit does.
      armorKind: armor?.natural === false ? armor.kind : null,
      armor: armor?.protection,
      suit: armor ? { id: String(armor.parent.id), rating: armor.rating } : undefined,
      tags: [parent, ...originsOf(parent)].flatMap(storedTags),
      level: this.level,
      size: this.sizeIn(ruleset),
      skills: this.skills,
      trained: { ...this.trained, ...Object.fromEntries(this.trainedByClass.map((key) => [key, true])) },
    };
    hide(this, "baseline", { state, addedLast, build: (each) => creatureFor(parent, ruleset, each) });
    const creature = creatureWith(this.baseline, effects);
    hide(this, "creature", creature);
    this.attributes = creature.attributes;
    this.pools = creature.pools;
    this.stats = creature.stats;
    this.load.level = creature.loadLevel;
  }

  /** Stores every score, so that a later house rule for new actors leaves this one as it is. */
  protected override async _preCreate(
    ...[data, options, user]: Parameters<Base["_preCreate"]>
  ): Promise<boolean | void> {
    if ((await super._preCreate(data, options, user)) === false) return false;
    const { creature, parent } = this;
    if (!creature) return;
    const isNew = Object.keys(this._source.attributes).length === 0;
    const attributes = mapValues(this.asPayer(creature).storedScores, (score) => ({ score }));
    const pools = mapValues(creature.pools, (pool, key) => ({
      value: storedValue(pool, creature.state.pools[key] ?? pool.value),
    }));
    parent.updateSource({
      system: { attributes, pools, ...(isNew && parent.type === "character" && { creating: true }) },
    });

    // The manifest's second bar is a pool that not every game has.
    const bar = /^pools\.(\w+)$/.exec(parent.prototypeToken.bar2.attribute ?? "")?.[1];
    if (bar === undefined || own(creature.pools, bar)) return;
    const { magic, harm } = creature.ruleset;
    const pool = (magic ?? harm.healing)?.pool;
    parent.updateSource({ prototypeToken: { bar2: { attribute: pool ? `pools.${pool}` : null } } });
  }

  /** A macro or module that writes a pool makes an entry in the history, and fills the pool if it writes the maximum. */
  protected override async _preUpdate(
    ...[changes, options, user]: Parameters<Base["_preUpdate"]>
  ): Promise<boolean | void> {
    if ((await super._preUpdate(changes, options, user)) === false) return false;
    const { system } = changes as { system?: { pools?: PoolUpdate; history?: History } };
    const { parent } = this;
    if (!system?.pools || system.history || !parent.isPlayable()) return;
    const written: Record<string, number | null> = {};
    for (const [key, update] of Object.entries(system.pools)) {
      const pool = own(this.pools, key);
      if (!pool || (typeof update?.value !== "number" && update?.value !== null)) continue;
      // Anything else in the same update may move the maximum.
      const isAlone = Object.keys(system).length === 1;
      const value = update.value !== null && isAlone ? storedValue(pool, Math.round(update.value)) : update.value;
      update.value = value;
      if (value !== parent.system.creature.state.pools[key]) written[key] = value;
    }
    if (this.history.length === 0 || Object.keys(written).length === 0) return;
    const entry: HistoryEntry = { id: "", change: { kind: "written", pools: written } };
    system.history = JSON.parse(
      JSON.stringify(packHistory(withinLimit(profileOf(parent), [...historyOf(parent), entry]))),
    ) as History;
  }
}

/** Keeps working state out of roll data and of whatever else walks the model. */
function hide<Key extends "creature" | "placements" | "baseline">(
  data: CreatureData,
  key: Key,
  value: CreatureData[Key],
): void {
  Object.defineProperty(data, key, { value, writable: true, configurable: true, enumerable: false });
}

function finiteOr(value: unknown, fallback: number): number {
  return Number.isFinite(Number(value)) ? Number(value) : fallback;
}
