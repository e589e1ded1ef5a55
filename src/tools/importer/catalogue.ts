import { namedOf } from "../../data/item/identity.ts";
import { storedAbilities } from "../../data/item/item-abilities.ts";
import { OF_THE_STACK } from "../../data/item/likeness.ts";
import { copyOf, libraryItems } from "../../play/inventory/library.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { ABILITY, abilitiesWith, abilityValues, writtenValues } from "../../rules/item-table/ability-values.ts";
import type { ItemType, Value } from "../../rules/item-table/item-table.ts";
import { own } from "../../rules/records.ts";
import type { ItemEntry, ItemSection } from "../../rules/stat-block/stat-block.ts";
import { readDice } from "../../rules/text/dice.ts";
import { spelling } from "../../rules/text/fold.ts";
import { References } from "../../rules/text/references.ts";
import { readTypedNumber } from "../../rules/text/typed-number.ts";
import { paragraphs } from "./html.ts";
import { iconFor } from "./icons.ts";

export interface ItemData {
  name: string;
  type: string;
  img?: string;
  system: Record<string, unknown>;
}

const SECTION_OF: Readonly<Record<string, ItemSection>> = {
  spell: "spells",
  perk: "perks",
  ancestry: "ancestry",
  class: "ancestry",
};
const FIGURE = /\s*(?:\(.*\)|[-+]?\d+)$/;
const DICE = new Set(["damage", "twoHandedDamage"]);
/** What a line of text does not carry among an item's figures. It does say whether a thing is worn. */
const UNWRITTEN = new Set(["description", "starter", "format", ...OF_THE_STACK.filter((key) => key !== "carry")]);

/** Turns a stat block's entries into items, and back, by way of the world's and the compendia's items. */
export class Catalogue {
  readonly #items: References<Item.Stored>;
  readonly #made = new Map<string, ItemData | null>();
  readonly #blanks = new Map<string, ItemData["system"]>();

  constructor(items: readonly Item.Stored[]) {
    this.#items = new References(items, (item) => namedOf(item as Item.Implementation));
  }

  static async load(ruleset?: Ruleset): Promise<Catalogue> {
    return new Catalogue(await libraryItems(undefined, ruleset));
  }

  /** Null if there is no such item, or it cannot have such figures. Equal entries share one object. */
  itemFor(entry: ItemEntry): ItemData | null {
    if (!entry.type && !this.#find(entry)) return null;
    const key = JSON.stringify(entry);
    if (!this.#made.has(key)) this.#made.set(key, this.#make(entry));
    return this.#made.get(key) ?? null;
  }

  /** Only a compendium's item goes by its name alone; any other is described, so that it arrives in any world. */
  entryFor(item: Item.Implementation): ItemEntry {
    const { name, type } = item;
    const section = sectionOf(type);
    const plain: ItemEntry = { section, name, quantity: null, details: {} };
    const found = this.#find(plain);
    const isStock = found?.pack && found.name === name && found.type === type;
    const bases = isStock ? [this.itemFor(plain)] : [this.itemFor({ ...plain, type }), readied(this.blank(name, type))];
    const figures = Object.entries<unknown>(valuesOf({ name, type, system: systemOf(item) }));
    const usual = bases.map((base) => base && valuesOf(base));
    const differing = figures.filter(
      ([path, value]) =>
        !UNWRITTEN.has(path) &&
        (value === null || typeof value !== "object") &&
        usual.some((values) => values?.[path] !== value),
    );
    const quantity = item.isPhysical() && item.system.quantity !== 1 ? item.system.quantity : null;
    const details = Object.fromEntries(differing.map(([path, value]) => [path, `${(value as string | null) ?? ""}`]));
    return { ...plain, quantity, details, ...(!isStock && { type }) };
  }

  /** A new item, with the figures that its type starts with. */
  blank(name: string, type: string): ItemData {
    const system = this.#blanks.get(type) ?? systemOf(new Item.implementation({ name: type, type } as Item.CreateData));
    this.#blanks.set(type, system);
    return { name, type, system: structuredClone(system) };
  }

  /** That of the known item so named, or else one that suits a word of the name. */
  iconFor(name: string, type: string): string | undefined {
    const known = this.#find({ section: sectionOf(type), name, quantity: null, type, details: {}, printed: "" });
    return known?.img ?? iconFor(name, type);
  }

  ignoresFigure(entry: ItemEntry): boolean {
    const found = entry.type === "perk" && FIGURE.test(entry.name) ? this.#find(entry) : undefined;
    if (!found || spelling(found.name) === spelling(entry.name)) return false;
    return found.effects.size > 0 || storedAbilities(found as Item.Implementation).length > 0;
  }

  /** A trait's figure is no part of its name: `Regeneration 5` is the perk Regeneration. */
  #find({ name, section, type, printed }: ItemEntry): Item.Stored | undefined {
    const isWanted = (item: Item.Stored): boolean => (type ? item.type === type : sectionOf(item.type) === section);
    const named = this.#items.all(name);
    const exact = named.find(isWanted);
    if (exact ?? (type && printed === undefined)) return exact;
    const bare = type === "perk" ? name.replace(FIGURE, "") : name;
    const similar = this.#items.similar(bare);
    return similar.find(isWanted) ?? (type ? undefined : (named[0] ?? similar[0]));
  }

  #make(entry: ItemEntry): ItemData | null {
    const { name, type, quantity, printed } = entry;
    if (type && !own(CONFIG.Item.dataModels, type)) return null;
    const found = this.#find(entry);
    const data = readied(found ? (copyOf(found) as ItemData) : this.blank(name, type ?? ""));
    const isNatural = !found && type === "weapon" && printed !== undefined;
    const details = { ...entry.details, ...(isNatural && { natural: "true", bulk: "0" }) };
    if (type) data.name = name;
    if (!found) data.img = iconFor(name, data.type);
    if (printed)
      data.system.description = `${paragraphs([printed])}${found ? (data.system.description as string) : ""}`;
    // The printed dice are the whole attack, however many hands are free.
    if (type === "weapon" && printed !== undefined) data.system.twoHandedDamage = "";
    // "Arrows" is a bundle, as the compendium has it, and "Arrow" is one.
    const isBundle = quantity === null && !this.#items.all(name).some((item) => item === found) && /s$/i.test(name);
    if (!("quantity" in data.system) && (quantity ?? 1) !== 1) return null;
    if ("quantity" in data.system && !isBundle) data.system.quantity = quantity ?? 1;

    const entries = Object.entries(details);
    if (
      !takesAbility(
        data,
        entries.filter(([path]) => path.startsWith(ABILITY)),
      )
    )
      return null;
    const figures = entries.flatMap(([path, text]) =>
      path.startsWith(ABILITY) ? [] : [[path, figure(data, path, text)] as const],
    );
    if (figures.some(([, value]) => value === undefined)) return null;
    for (const [path, value] of figures) foundry.utils.setProperty(data.system, path, value);
    return figures.length === 0 || holds(data, figures) ? data : null;
  }
}

/** Weapons in hand, armor on and a backpack shouldered. */
export function readied(data: ItemData): ItemData {
  if (!("carry" in data.system)) return data;
  const isWorn = data.type === "weapon" || data.type === "armor" || data.system.weightlessWorn === true;
  return { ...data, system: { ...data.system, container: null, carry: isWorn ? "equipped" : "carried" } };
}

/** An item's figures by their paths, with those of the one ability that text can describe. */
export function valuesOf({ type, system }: ItemData): Record<string, Value> {
  const figures = foundry.utils.flattenObject(system) as Record<string, Value>;
  return { ...figures, ...writtenValues(type, (system.abilities ?? []) as unknown[]) };
}

/** Gives an item's ability these figures, and says whether it has them all then. */
function takesAbility({ type, system }: ItemData, texts: readonly (readonly [string, string])[]): boolean {
  if (texts.length === 0) return true;
  const valueOf = (path: string, text: string): Value =>
    path === `${ABILITY}range` ? Number(text) : (own({ true: true, false: false }, text) ?? text);
  const values = Object.fromEntries(texts.map(([path, text]) => [path, text && valueOf(path, text)]));
  try {
    system.abilities = abilitiesWith(type as ItemType, (system.abilities ?? []) as unknown[], values);
  } catch {
    // The prices are JSON, which a hand may have spoilt.
    return false;
  }
  const kept = abilityValues(type, system.abilities as unknown[]);
  return Object.entries(values).every(([path, value]) => kept[path] === value);
}

function systemOf(item: Item.Implementation): ItemData["system"] {
  return (item.toObject() as ItemData).system;
}

export function sectionOf(type: string): ItemSection {
  return own(SECTION_OF, type) ?? "gear";
}

function figure({ system }: ItemData, path: string, text: string): unknown {
  const [root = "", ...rest] = path.split(".");
  if (!Object.hasOwn(system, root) || UNWRITTEN.has(root) || !/^[a-z]*$/i.test(rest.join("."))) return undefined;
  if (rest.length > 0 !== (typeof system[root] === "object" && system[root] !== null)) return undefined;
  const present: unknown = foundry.utils.getProperty(system, path);
  if (typeof present === "string") return DICE.has(path) && text ? (readDice(text) ?? undefined) : text;
  if (typeof present === "boolean") return own({ true: true, false: false }, text.toLowerCase());
  return text === "" ? null : (readTypedNumber(text) ?? undefined);
}

/** Foundry would silently clamp a figure that is out of range, and drop one that the item does not have. */
function holds(data: ItemData, figures: readonly (readonly [string, unknown])[]): boolean {
  try {
    const system = systemOf(new Item.implementation(structuredClone(data) as Item.CreateData));
    return figures.every(([path, value]) => foundry.utils.getProperty(system, path) === value);
  } catch {
    return false;
  }
}
