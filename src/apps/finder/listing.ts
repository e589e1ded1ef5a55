import { burdenOf } from "../../data/actor/burdens.ts";
import { perkOf } from "../../data/actor/learner.ts";
import { contentsOf } from "../../data/item/contents.ts";
import type { PlayableActor } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import { labelOf } from "../../rules/abilities/choices.ts";
import { PHYSICAL } from "../../rules/combat/hit.ts";
import { DAMAGE_TAKEN_PREFIX, TEST_KEY_PREFIX } from "../../rules/creature/effect-keys.ts";
import type { Entry } from "../../rules/finder/search.ts";
import { searchable } from "../../rules/finder/words.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { weigh } from "../../rules/inventory/load.ts";
import { sellingPrice } from "../../rules/inventory/prices.ts";
import { spelling } from "../../rules/text/fold.ts";
import { abilityWords } from "../abilities/words.ts";
import { plainTextOf } from "../base/plain-text.ts";
import { shownItem, shownNpc, type Shown, type ShownItem } from "./shown.ts";

export type Subject = Item.Implementation | PlayableActor;

/** An entry of the search, with the document that it stands for. */
export interface Listing<Of extends Subject = Subject> extends Entry {
  readonly subject: Of;
  readonly uuid: string;
  /** Entries of one kind are copies or versions of the same thing. */
  readonly kind: string;
  readonly shown: Of extends Item.Implementation ? ShownItem : Shown;
  /** What carrying one would add to an actor's load. */
  readonly load: number | null;
}

export type ItemListing = Listing<Item.Implementation>;

export function isOfItem(listing: Listing): listing is ItemListing {
  return listing.subject.documentName === "Item";
}

/** The same text for every copy of an item. A perk goes by its identifier, as it does in advancement, and the rest by name. */
export function kindOf(item: Item.Implementation): string {
  return `${item.type} ${item.isType("perk") ? perkOf(item).key : spelling(item.name) || item.name}`;
}

export function typeLabel(type: string): string {
  return game.i18n.localize(type === "npc" ? "TYPES.Actor.npc" : `TYPES.Item.${type}`);
}

/** `markup` is a merchant's, in per cent. A container's price and Bulk include the contents that come with it. */
export function listItem(
  item: Item.Implementation,
  ruleset: Ruleset,
  markup = 0,
  contents = contentsOf(item),
): ItemListing {
  const shown = shownItem(item, ruleset);
  const words = abilityWords(ruleset);
  const goods = [
    { price: shown.price ?? 0, amount: 1 },
    ...contents.map((each) => ({ price: shownItem(each, ruleset).price ?? 0, amount: each.system.quantity })),
  ];
  const burdens = item.isPhysical() && [{ ...burdenOf(item), quantity: 1 }, ...contents.map(burdenOf)];
  const loose = burdens && burdens.map((burden) => ({ ...burden, container: null, carry: "carried" as const }));
  const skills = [
    item.isType("perk") && item.system.requires.skill,
    item.isType("weapon") && (item.system.skill || ruleset.combat?.attackSkill),
    ...testsOf(shown),
  ].filter((key) => typeof key === "string" && key !== "" && key !== "all") as string[];
  const weaponTags = item.isType("weapon")
    ? [item.system.ranged ? "ranged" : "melee", `damage.${item.system.damageType}`]
    : [];
  return listing(item, shown, {
    kind: kindOf(item),
    rank: item.isType("perk") ? item.system.rank : null,
    price: shown.price === null ? null : sellingPrice({ markup }, goods),
    bulk: burdens
      ? burdens.reduce((sum, { bulk, quantity }) => sum + Math.round(bulk * 100) * quantity, 0) / 100
      : null,
    load: loose ? weigh(ruleset.load, loose).bulk : null,
    skills: skills.map(words.test),
    tags: tagsOf(shown, ruleset, weaponTags),
  });
}

export function listNpc(actor: PlayableActor): Listing {
  const shown = shownNpc(actor);
  const tags = shown.items.flatMap((item) => tagsOf(item, actor.system.creature.ruleset));
  return listing(actor, shown, {
    kind: actor.uuid,
    rank: shown.rank,
    price: null,
    bulk: null,
    load: null,
    skills: shown.skills,
    tags,
  });
}

function listing<Of extends Subject>(
  subject: Of,
  shown: Listing<Of>["shown"],
  figures: Pick<Listing, "kind" | "rank" | "price" | "bulk" | "load" | "skills" | "tags">,
): Listing<Of> {
  const [skills, tags] = [[...new Set(figures.skills)], [...new Set(figures.tags)]];
  const description = plainTextOf(shown.description, { secrets: subject.isOwner });
  const words = {
    name: searchable(shown.name),
    facts: searchable([typeLabel(subject.type), shown.summary, ...skills, ...tags].join(" ")),
    text: searchable([...shown.sentences, description].join(" ")),
  };
  const source = (subject.pack && game.packs.get(subject.pack)?.title) || t("Finder.thisWorld");
  return { ...figures, skills, tags, source, subject, uuid: subject.uuid, type: subject.type, shown, words };
}

/** The skills and attributes that an item tests, is resisted with, or helps. */
function testsOf({ abilities, changes }: ShownItem): (string | undefined)[] {
  const after = (prefix: string, keys: string[]): string[] =>
    keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
  return [
    ...abilities.flatMap(({ test, resist, tags }) => [
      test?.skill,
      resist?.skill,
      ...after("test.", [...tags.all, ...tags.any]),
    ]),
    ...after(
      TEST_KEY_PREFIX,
      changes.map(({ key }) => key),
    ),
  ];
}

/** The labels of what an item's abilities are for and what they do: "Parry", "Healing", "Fire damage", "Prone". */
function tagsOf({ abilities, changes }: ShownItem, ruleset: Ruleset, more: readonly string[] = []): string[] {
  const outcomes = abilities.flatMap((ability) => ability.outcomes);
  const keys = [
    ...more,
    ...abilities.flatMap(({ tags }) => [...tags.all, ...tags.any]),
    ...outcomes.flatMap((outcome) => ("type" in outcome && outcome.type ? [`damage.${outcome.type}`] : [])),
    ...changes.flatMap(({ key }) => {
      const type = key.startsWith(DAMAGE_TAKEN_PREFIX) && key.slice(DAMAGE_TAKEN_PREFIX.length);
      return type && ruleset.damageTypes.includes(type) ? [`damage.${type}`] : [];
    }),
  ].filter((key) => key !== "item" && key !== `damage.${PHYSICAL}` && !key.startsWith("test."));
  const words = abilityWords(ruleset);
  return [
    ...keys.map((key) => labelOf("tags", key, words)),
    ...outcomes.map((outcome) =>
      outcome.kind === "condition" && Object.hasOwn(ruleset.conditions, outcome.condition)
        ? term(ruleset, `condition.${outcome.condition}`)
        : t(`Ability.kind.${outcome.kind}`),
    ),
  ].map((label) => label.replace(/^./u, (first) => first.toUpperCase()));
}
