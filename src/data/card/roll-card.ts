import * as v from "valibot";
import { CardChange, ConsequenceRecord } from "../../rules/cards/changes.ts";
import { Application, KeptDice, Row, Side, Skipped, Taken } from "../../rules/cards/state.ts";
import {
  checked,
  flag,
  list,
  text,
  type FlagField,
  type JsonField,
  type ListField,
  type TextField,
} from "../fields.ts";

export type ChangesSchema = {
  consequences: ListField<JsonField<ConsequenceRecord>>;
  changes: ListField<JsonField<CardChange>>;
};

export function changesSchema(): ChangesSchema {
  return { consequences: list(checked(ConsequenceRecord)), changes: list(checked(CardChange)) };
}

export type RollSchema<RowType extends Row = Row> = ChangesSchema & {
  ruleset: TextField;
  title: TextField;
  img: TextField;
  sides: ListField<JsonField<Side>>;
  rows: ListField<JsonField<RowType>>;
  taken: ListField<JsonField<Taken>>;
  dice: ListField<JsonField<KeptDice>>;
  applied: ListField<JsonField<Application>>;
  parentCard: TextField;
  settled: FlagField;
  undone: FlagField;
  /** Its author changed it by other means than playing. */
  edited: FlagField;
};

/** The fields of `RollState`, which says what each of them means. */
export function rollSchema<RowType extends Row>(row: v.GenericSchema<RowType>): RollSchema<RowType> {
  return {
    ...changesSchema(),
    ruleset: text(),
    title: text(),
    img: text(),
    sides: list(checked(Side)),
    rows: list(checked(row)),
    taken: list(checked(Taken)),
    dice: list(checked(KeptDice)),
    applied: list(checked(Application)),
    parentCard: text(),
    settled: flag(),
    undone: flag(),
    edited: flag(),
  };
}

export type GroupSchema = RollSchema & {
  note: TextField;
  skipped: ListField<JsonField<Skipped>>;
  unseen: ListField<TextField>;
};

export function groupSchema(): GroupSchema {
  return { ...rollSchema(Row), note: text(), skipped: list(checked(Skipped)), unseen: list(text()) };
}
