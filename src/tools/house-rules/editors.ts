import { damageTypeName } from "../../apps/abilities/words.ts";
import { checkField, selectField, textField, type Field, type Option } from "../../apps/base/fields.ts";
import { t, term } from "../../i18n.ts";
import type { AttackerInfluence, KitEntry, NumberChange, TestInfluence } from "../../rules/games/ruleset.ts";
import type { Addition } from "../../rules/house-rules/additions.ts";
import { keysIn, need, peersOf, STRIKE_KINDS } from "../../rules/house-rules/check.ts";
import type { SkillChange } from "../../rules/house-rules/overlay.ts";
import { readFormula, writeFormula } from "../../rules/text/typed-formula.ts";
import type { Range } from "../../rules/limits.ts";
import type { ModifierValue } from "../../rules/tests/test.ts";
import { fold } from "../../rules/text/fold.ts";
import {
  keyOptions,
  keysFrom,
  keysText,
  listIn,
  modifierCell,
  modifierIn,
  numberIn,
  numbersIn,
  type Cells,
  type Context,
} from "./cells.ts";
import type { Entry } from "./listing.ts";
import { formulaSpellings } from "./spellings.ts";
import { shippedName } from "./vet.ts";

/** A control, and the word that shows beside it. */
export interface Column extends Field {
  caption?: string;
}

/** How one rule's value is spread over lines of controls, and gathered again. */
export interface Editor {
  columns(cells: Cells): Column[];
  write(value: never): Cells[];
  read(lines: readonly Cells[]): unknown;
  /** What a line that is added starts with, if lines can be added. */
  readonly blank?: Cells;
}

const word = (key: string): string => t(`HouseRules.column.${key}`);
const text = (name: string, cells: Cells, placeholder = ""): Column =>
  textField(name, word(name), `${cells[name]}`, { placeholder });
const select = (name: string, cells: Cells, options: Option[]): Column =>
  selectField(name, word(name), `${cells[name]}`, options);
const check = (name: string, cells: Cells): Column => ({
  ...checkField(name, word(name), cells[name] === true),
  caption: word(name),
});

export function editorFor(entry: Entry, context: Context): Editor {
  const { slot, shipped } = entry;
  const { game, ruleset } = context;
  const spellings = formulaSpellings(game, slot.kind === "formula" ? slot.scope : "creature");
  switch (slot.kind) {
    case "switch":
      return {
        columns: (cells) => [
          { ...checkField("value", "", cells.value === true), caption: word(cells.value ? "isOn" : "isOff") },
        ],
        write: (value: boolean) => [{ value }],
        read: ([cells]) => cells?.value,
      };
    case "number":
      return single(String, numberIn);
    case "numbers":
      return single((numbers: number[]) => numbers.join(", "), numbersIn);
    case "range":
      return {
        columns: (cells) => ["min", "max"].map((name) => ({ ...text(name, cells), caption: word(name) })),
        write: ({ min, max }: Range) => [{ min: `${min}`, max: `${max}` }],
        read: ([cells]) => ({ min: numberIn(cells?.min), max: numberIn(cells?.max) }),
      };
    case "dice":
    case "name":
      return single(String, String);
    case "modifier":
      return single(
        (value: ModifierValue) => modifierCell(value, context),
        (cell) => modifierIn(cell, context),
      );
    case "formula":
      return single(
        (stored: string) => writeFormula(stored, spellings),
        (cell) => readFormula(cell, spellings),
      );
    case "formulas":
      return single(
        (all: string[]) => all.map((stored) => writeFormula(stored, spellings)).join(", "),
        (cell) => listIn(cell).map((typed) => readFormula(typed, spellings)),
      );
    case "keys":
      return single(
        (keys: string[]) => keysText(keys, slot.of, context),
        (cell) => keysFrom(cell, slot.of, context),
      );
    case "key":
      return choice([
        ...(slot.absent === "" ? [{ value: "", label: t("Common.none") }] : []),
        ...keyOptions(
          game,
          keysIn(ruleset, slot.of),
          slot.of === "conditions" ? ["condition"] : ["attribute", "skill"],
        ),
      ]);
    case "option":
      return choice(slot.options.map((value) => ({ value, label: word(`options.${value}`) })));
    case "added":
      return {
        columns: (cells) => [text("name", cells), text("note", cells, word("note"))],
        write: (addition: Addition) => [{ note: "", ...addition }],
        read: ([cells]) => cells,
      };
    case "abilities":
      // They have an editor of their own.
      return { columns: () => [], write: () => [], read: () => entry.value };
    case "group":
      return choice(keyOptions(game, peersOf(game, shipped as string), ["attribute"]));
    case "tests":
      return testsEditor(context);
    case "attackers":
      return attackersEditor(context);
    case "changes":
      return changesEditor(context);
    case "skill":
      return skillEditor(entry.path.slice("skills/".length), context);
    case "kit":
      return kitEditor(context);
    case "damageTypes":
      return single(
        (types: string[]) => types.map(damageTypeName).join(", "),
        (cell) =>
          listIn(cell).map(
            (name) => game.damageTypes.find((key) => fold(damageTypeName(key)) === fold(name)) ?? name.toLowerCase(),
          ),
      );
  }
}

function single<Value>(write: (value: Value) => string, read: (cell: string) => unknown): Editor {
  return {
    columns: ({ value }) => [textField("value", "", `${value}`)],
    write: (value: Value) => [{ value: write(value) }],
    read: ([cells]) => read(`${cells?.value}`),
  };
}

function choice(options: Option[]): Editor {
  return { ...single(String, String), columns: ({ value }) => [selectField("value", "", `${value}`, options)] };
}

function testsEditor(context: Context): Editor {
  return {
    blank: { modifier: "", on: "", optional: false },
    columns: (cells) => [text("modifier", cells), text("on", cells, word("allTests")), check("optional", cells)],
    write: (tests: TestInfluence[]) =>
      tests.map(({ value, on = [], optional = false }) => ({
        modifier: modifierCell(value, context),
        on: keysText(on, "tests", context),
        optional,
      })),
    read: (lines) =>
      lines.map(({ modifier, on, optional }) => {
        const keys = keysFrom(on, "tests", context);
        return {
          value: modifierIn(modifier, context),
          ...(keys.length > 0 && { on: keys }),
          ...(optional && { optional }),
        };
      }),
  };
}

function attackersEditor(context: Context): Editor {
  const kinds = ["", ...STRIKE_KINDS].map((value) => ({ value, label: t(`Effect.strikes.${value || "all"}`) }));
  return {
    blank: { modifier: "", only: "" },
    columns: (cells) => [text("modifier", cells), select("only", cells, kinds)],
    write: (all: AttackerInfluence[]) =>
      all.map(({ value, only = "" }) => ({ modifier: modifierCell(value, context), only })),
    read: (lines) =>
      lines.map(({ modifier, only }) => ({ value: modifierIn(modifier, context), ...(only && { only }) })),
  };
}

function changesEditor({ game }: Context): Editor {
  const numbers = keyOptions(game, Object.keys({ ...game.stats, ...game.pools }), ["pool", "stat"]);
  const ways = ["add", "set", "up", "down"].map((value) => ({ value, label: word(`ways.${value}`) }));
  const halves = ({ way }: Cells): boolean => way === "up" || way === "down";
  return {
    blank: { number: `${numbers[0]?.value}`, way: "add", amount: "" },
    columns: (cells) => [
      select("number", cells, numbers),
      select("way", cells, ways),
      ...(halves(cells) ? [] : [text("amount", cells)]),
    ],
    write: (changes: Record<string, NumberChange>) =>
      Object.entries(changes).map(([number, { add, halve, set }]) => ({
        number,
        way: halve ?? (set === undefined ? "add" : "set"),
        amount: `${set ?? add ?? ""}`,
      })),
    read(lines) {
      need(new Set(lines.map(({ number }) => number)).size === lines.length, "twice");
      return Object.fromEntries(
        lines.map((cells) => [
          `${cells.number}`,
          halves(cells) ? { halve: cells.way } : { [`${cells.way}`]: numberIn(cells.amount) },
        ]),
      );
    },
  };
}

function skillEditor(key: string, { game }: Context): Editor {
  const keys = Object.keys(game.attributes);
  const shipped = game.skills[key]?.attributes ?? [];
  return {
    columns: (cells) => [
      text("name", cells),
      ...Object.entries(game.attributes).map(([attribute, { abbreviation }]) => ({
        ...checkField(`by.${attribute}`, term(game, `attribute.${attribute}`), cells[`by.${attribute}`] === true),
        caption: abbreviation,
      })),
    ],
    write: ({ name = shippedName(game, "skill", key), attributes = shipped, removed = false }: SkillChange) => [
      { name, removed, ...Object.fromEntries(attributes.map((attribute) => [`by.${attribute}`, true])) },
    ],
    read: ([cells = {}]) => ({
      name: cells.name,
      attributes: keys.filter((attribute) => cells[`by.${attribute}`]),
      removed: cells.removed,
    }),
  };
}

function kitEditor({ equipment }: Context): Editor {
  const items = [...equipment]
    .map(([value, label]) => ({ value, label }))
    .toSorted((a, b) => a.label.localeCompare(b.label));
  return {
    blank: { item: "", quantity: "1", equipped: false },
    columns: (cells) => [select("item", cells, items), text("quantity", cells), check("equipped", cells)],
    write: (kit: KitEntry[]) =>
      kit.map(({ identifier, quantity = 1, equipped = false }) => ({
        item: identifier,
        quantity: `${quantity}`,
        equipped,
      })),
    read: (lines) =>
      lines
        .filter(({ item }) => item)
        .map(({ item, quantity, equipped }) => ({
          identifier: item,
          ...(numberIn(quantity) !== 1 && { quantity: numberIn(quantity) }),
          ...(equipped && { equipped }),
        })),
  };
}
