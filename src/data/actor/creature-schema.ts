import type { LedgerEntry } from "../../rules/advancement/advancement.ts";
import { HistoryEntry } from "../../rules/history/history.ts";
import { RoundAction } from "../../rules/history/vitals.ts";
import { LIMITS } from "../../rules/limits.ts";
import { worldRuleset } from "../../settings.ts";
import {
  checked,
  flag,
  group,
  json,
  list,
  nullableNumber,
  number,
  record,
  richText,
  text,
  type FlagField,
  type JsonField,
  type ListField,
  type NullableNumberField,
  type NumberField,
  type RecordField,
  type RichTextField,
  tags,
  type TagsField,
  type TextField,
} from "../fields.ts";

import fields = foundry.data.fields;

type SkillSchema = {
  rank: fields.NumberField<{ required: false; nullable: false }>;
  fixed: fields.NumberField<{ required: false; nullable: true }>;
  note: fields.StringField<{ required: false }>;
  label: fields.StringField<{ required: false }>;
  attributes: fields.ArrayField<TextField, { required: false }>;
};

export type CreatureSchema = {
  ruleset: TextField;
  attributes: RecordField<fields.SchemaField<{ score: NumberField }>>;
  pools: RecordField<fields.SchemaField<{ value: NullableNumberField }>>;
  /** Only a custom skill stores a label and attributes. */
  skills: RecordField<fields.SchemaField<SkillSchema>>;
  /** Pool maxima and stats fixed by hand. Null goes back to the formula. */
  overrides: RecordField<NullableNumberField>;
  /** An NPC's Power Rank, or 0 for none. A character's follows from the ledger. */
  powerRank: NumberField;
  /** The game's switch that makes an NPC weaker or stronger, if one is on. */
  tier: TextField;
  level: NumberField;
  /** Blank for that of the ancestry, or else the game's usual one. */
  size: TextField;
  /** The numbers in which the creature is trained, such as its defences. */
  trained: RecordField<FlagField>;
  fortune: fields.SchemaField<{ lucky: ListField<NumberField>; unlucky: ListField<NumberField> }>;
  /** The totals rolled for the scores at creation. */
  rolled: ListField<NumberField>;
  /** Whether it has rested since its last improvement. */
  rested: FlagField;
  ledger: ListField<JsonField<LedgerEntry>>;
  money: NumberField;
  origin: fields.SchemaField<{ realm: TextField; languages: TextField }>;
  tags: TagsField;
  biography: RichTextField;
  publicNotes: RichTextField;
  creating: FlagField;
  /** Whether an NPC travels with the party, as a henchman or a pack animal does. */
  companion: FlagField;
  /** Counts game sessions, so that a card can tell whether it is from this one. */
  gameSession: NumberField;
  /** What it has done in the latest rounds of which a round allows only so much. */
  roundActions: ListField<JsonField<RoundAction>>;
  /** The spent uses of its game's and its conditions' abilities. An item counts its own. */
  usesSpent: RecordField<NumberField>;
  /** The latest changes to its pools and conditions, which Undo replays. */
  history: ListField<JsonField<HistoryEntry>>;
};

export function creatureSchema(): CreatureSchema {
  return {
    ruleset: text(() => worldRuleset().id),
    // No limits on a score: Foundry 14 would hold effects to them, and 13 would not. The rules clamp it.
    attributes: record(group({ score: number(10) })),
    pools: record(group({ value: nullableNumber() })),
    // Nothing is required of a skill, since an update may bring a new key with just one of these.
    skills: record(
      group({
        rank: new fields.NumberField({ required: false, nullable: false }),
        fixed: new fields.NumberField({ required: false, nullable: true }),
        note: new fields.StringField({ required: false }),
        label: new fields.StringField({ required: false }),
        attributes: new fields.ArrayField(text(), { required: false }),
      }),
    ),
    overrides: record(nullableNumber()),
    powerRank: number(0, LIMITS.amount),
    tier: text(),
    level: number(1, LIMITS.amount),
    size: text(),
    trained: record(flag()),
    fortune: group({ lucky: list(number(0)), unlucky: list(number(0)) }),
    rolled: list(number(0)),
    rested: flag(),
    ledger: list(json<LedgerEntry>()),
    money: number(0, LIMITS.money),
    origin: group({ realm: text(), languages: text() }),
    tags: tags(),
    biography: richText(),
    publicNotes: richText(),
    creating: flag(),
    companion: flag(),
    gameSession: number(0),
    roundActions: list(checked(RoundAction)),
    usesSpent: record(number(0)),
    history: list(checked(HistoryEntry)),
  };
}
