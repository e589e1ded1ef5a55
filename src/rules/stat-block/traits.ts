import { DAMAGE_TAKEN_PREFIX } from "../creature/effect-keys.ts";
import type { Feature, ReadEntry } from "./features.ts";
import { figureAt, hasFigure } from "./figures.ts";
import type { ItemEntry } from "./stat-block.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** This is the figure at the end of a name, as in `Thick Hide 4` and `Weakness (Fire, 5)`. */
const FIGURED = /^(.*?\p{L}) ?(?:\((.*)\)|:? (\+?\d{1,3}))$/u;
const JOINTS = ["filler", "and", "or"] as const;

/** A trait is the perk of its name. One that has a number or a type is the perk that acts on those, if there is one. */
export function traitOf({ name, description }: Feature, vocabulary: Vocabulary): ReadEntry {
  const asText: ItemEntry = { section: "perks", name, quantity: null, type: "perk", details: {}, printed: description };
  const [, head = name, bracketed, figure = bracketed ?? ""] = FIGURED.exec(name) ?? [];
  const { kind, keys: named } = readHead(head, vocabulary);
  const parts = figure.split(/\s*[,;/]\s*| and | (?=\d)|(?<=\d) /).filter(Boolean);
  const numbers = parts.filter((part) => /^\+?\d{1,3}$/.test(part)).map(Number);
  const keys = [...named, ...parts.flatMap((part) => vocabulary.guarded(part) ?? [])];
  // A number that stands among the types, as in `Fire 5, Cold`, is not that of them all.
  const isShared = !parts.slice(1, -1).some((part) => /\d/.test(part));
  const isWhole = isShared && numbers.length <= 1 && numbers.length + keys.length - named.length === parts.length;
  const hasFigures = /\d/.test(name) || hasFigure(description, vocabulary);

  // `Regeneration. It regains 5 Health` has its number in its text, where the first figure must be of Health.
  const first = kind === "regeneration" && !figure && figureAt(description, description.search(/[d.]?\d/), vocabulary);
  const told = first && first.key === "health" && /^\d+$/.test(first.value);
  const amount = told ? Number(first.value) : numbers[0];
  const isGuard = kind !== undefined && kind !== "regeneration";
  const trait = {
    name: kind === "toughness" ? "resistance" : (kind ?? head),
    amount,
    keys: kind === "toughness" ? [`${DAMAGE_TAKEN_PREFIX}all`] : keys,
  };
  // `Magic Resistance. It has advantage` does what its text says, and `Resistance (Fire, 50%)` is not read by halves.
  const isClear = isWhole ? Boolean(figure || told) || !description : isGuard && !/\d/.test(figure);
  const hasEnough = isGuard && kind !== "toughness" ? keys.length > 0 : amount !== undefined;
  if (isClear && hasEnough && vocabulary.words.describe({ ...asText, trait }))
    return { entry: { ...asText, trait }, doubts: [(!isWhole || description !== "") && "partTrait"] };
  return { entry: asText, doubts: [(hasFigures || kind !== undefined) && "idleTrait"] };
}

/** `Resistances (fire 5, cold 3, poison)` is a trait for each type, since each has a number of its own or none. */
export function guardsIn(text: string, vocabulary: Vocabulary): string[] {
  const [, head = "", figure = ""] = (text.length < 300 && FIGURED.exec(text)) || [];
  const groups = figure.split(/\s*[,;]\s*/);
  if (groups.length < 2 || !groups.some((group) => /\p{L} \+?\d|\d \p{L}/u.test(group))) return [text];
  const traits = groups.map((group) => `${head} (${group})`);
  const acts = (name: string): unknown => traitOf({ name, description: "" }, vocabulary).entry.trait?.keys.length;
  return traits.every(acts) ? traits : [text];
}

/** `Resistance`, `Resist Frost`, `Fire Resistance` or `Immune to poison`. Any other word makes it another trait. */
function readHead(head: string, vocabulary: Vocabulary): { kind?: ReturnType<Vocabulary["trait"]>; keys: string[] } {
  const whole = vocabulary.trait(head);
  if (whole) return { kind: whole, keys: [] };
  const words = head.split(" ").filter((word) => !JOINTS.some((each) => vocabulary.is(each, word)));
  const kinds = words.flatMap((word) => vocabulary.trait(word) ?? []);
  const keys = words.flatMap((word) => vocabulary.guarded(word) ?? []);
  return kinds.length === 1 && keys.length === words.length - 1 ? { kind: kinds[0], keys } : { keys: [] };
}
