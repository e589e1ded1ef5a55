import { OF_THE_STACK } from "../../data/item/likeness.ts";
import { readDice } from "../../rules/text/dice.ts";
import { own } from "../../rules/records.ts";
import type { ItemEntry, ItemSection } from "../../rules/stat-block/stat-block.ts";
import { fold } from "../../rules/text/fold.ts";
import { readTypedNumber } from "../../rules/text/typed-number.ts";
import { copyOf, libraryItems } from "../../play/inventory/library.ts";

export interface ItemData {
  name: string;
  type: string;
  system: Record<string, unknown>;
}

const SECTION_OF: Readonly<Record<string, ItemSection>> = { spell: "spells", perk: "perks", ancestry: "ancestry" };
const DICE = new Set(["damage", "twoHandedDamage", "use.formula"]);
/** What a line of text does not carry among an item's figures. It does say whether a thing is worn. */
const UNWRITTEN = new Set(["description", "starter", "format", ...OF_THE_STACK.filter((key) => key !== "carry")]);

/** Turns a stat block's entries into items, and back, by way of the world's and the compendia's items. */
export class Catalogue {
  readonly #byName = new Map<string, Item.Stored[]>();
  readonly #made = new Map<string, ItemData | null>();

  constructor(items: readonly Item.Stored[]) {
    for (const item of items) this.#byName.set(fold(item.name), [...(this.#byName.get(fold(item.name)) ?? []), item]);
    this.#byName.delete("");
  }

  static async load(): Promise<Catalogue> {
    return new Catalogue(await libraryItems());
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
    const bases = isStock ? [this.itemFor(plain)] : [this.itemFor({ ...plain, type }), readied(blank(name, type))];
    const figures = Object.entries(foundry.utils.flattenObject(systemOf(item)) as Record<string, unknown>);
    const differing = figures.filter(
      ([path, value]) =>
        !UNWRITTEN.has(path) &&
        (value === null || typeof value !== "object") &&
        bases.some((base) => foundry.utils.getProperty(base?.system ?? {}, path) !== value),
    );
    const quantity = item.isPhysical() && item.system.quantity !== 1 ? item.system.quantity : null;
    const details = Object.fromEntries(differing.map(([path, value]) => [path, `${(value as string | null) ?? ""}`]));
    return { ...plain, quantity, details, ...(!isStock && { type }) };
  }

  #find({ name, section, type }: ItemEntry): Item.Stored | undefined {
    const key = fold(name);
    const singulars = type ? [] : [key.replace(/s$/, ""), key.replace(/es$/, ""), key.replace(/ves$/, "fe"), `${key}s`];
    const named = [key, ...singulars].flatMap((each) => this.#byName.get(each) ?? []);
    if (type) return named.find((item) => item.type === type);
    return named.find((item) => sectionOf(item.type) === section) ?? named[0];
  }

  #make(entry: ItemEntry): ItemData | null {
    const { name, type, quantity, details } = entry;
    if (type && !own(CONFIG.Item.dataModels, type)) return null;
    const found = this.#find(entry);
    const data = readied(found ? (copyOf(found) as ItemData) : blank(name, type ?? ""));
    if (type) data.name = name;
    // "Arrows" is a bundle, as the compendium has it, and "Arrow" is one.
    const isBundle = quantity === null && fold(name).length > fold(data.name).length;
    if (!("quantity" in data.system) && (quantity ?? 1) !== 1) return null;
    if ("quantity" in data.system && !isBundle) data.system.quantity = quantity ?? 1;

    const figures = Object.entries(details).map(([path, text]) => [path, figure(data, path, text)] as const);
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

function systemOf(item: Item.Implementation): ItemData["system"] {
  return (item.toObject() as ItemData).system;
}

function sectionOf(type: string): ItemSection {
  return own(SECTION_OF, type) ?? "gear";
}

function blank(name: string, type: string): ItemData {
  return {
    name,
    type,
    system: systemOf(new Item.implementation({ name: type, type } as Item.CreateData)),
  };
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
