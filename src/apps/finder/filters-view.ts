import { PHYSICAL_TYPES } from "../../data/item/physical-schema.ts";
import { hasTerm, moneyText, t, term } from "../../i18n.ts";
import { roomOf } from "../../play/inventory/holders.ts";
import { balanceOf } from "../../rules/advancement/advancement.ts";
import type { Vocabulary } from "../../rules/finder/query.ts";
import { ORDERS, type Filters } from "../../rules/finder/search.ts";
import { LIMITS } from "../../rules/limits.ts";
import { numeral } from "../../rules/text/numerals.ts";
import { actorOptions } from "../base/actor-names.ts";
import { checkField, numberField, selectField, type Field, type Option } from "../base/fields.ts";
import { memorisedText } from "../sheets/actor/features-view.ts";
import { receivers } from "../sheets/inventory/receivers.ts";
import type { Catalogue } from "./catalogue.ts";
import { typeLabel, type Listing } from "./listing.ts";
import { FITS, paysMoney, perkBuyer, type Fit } from "./prospects.ts";
import { rulesetOfScope, typesOf, type Scope } from "./scope.ts";

/** The words in which this user may type a limit into the search box. */
export function vocabularyOf(scope: Scope): Vocabulary {
  const ruleset = rulesetOfScope(scope);
  const phrases = (key: string): string[] => t(`Finder.phrases.${key}`).split(",");
  const coins = ["money", "oneMoney", "also.money"].flatMap((key) => (hasTerm(ruleset, key) ? term(ruleset, key) : []));
  return {
    under: phrases("under"),
    upTo: phrases("upTo"),
    over: phrases("over"),
    atLeast: phrases("atLeast"),
    lighter: phrases("lighter"),
    heavier: phrases("heavier"),
    orMore: phrases("orMore"),
    orLess: phrases("orLess"),
    costs: phrases("costs"),
    weighs: phrases("weighs"),
    or: phrases("or"),
    from: phrases("from"),
    to: phrases("to"),
    between: phrases("between"),
    and: phrases("and"),
    not: phrases("not"),
    price: [...coins, t("Paste.unit.money")].flatMap((names) => names.split(",")),
    bulk: [t("Inventory.bulk")],
    rank: phrases("rank"),
    types: Object.fromEntries(typesOf(scope).map((type) => [type, typeLabel(type)])),
  };
}

/** A filter is offered only if some entry has what it looks at, or if it is in use. */
export function filterFields(scope: Scope, { listings }: Catalogue, filters: Filters): Field[] {
  const valuesOf = <Value>(read: (listing: Listing) => Value | readonly Value[]): NonNullable<Value>[] =>
    [...new Set(listings.flatMap(read))].filter((value) => value !== null && value !== undefined);
  const labelled = (labels: string[]): Option[] =>
    labels.toSorted((a, b) => a.localeCompare(b)).map((label) => ({ value: label, label }));
  const select = (name: "type" | "rank" | "skill" | "tag" | "source", options: Option[], least = 1): Field | false =>
    (options.length >= least || Boolean(filters[name])) &&
    selectField(name, t(`Finder.filter.${name}`), filters[name] ?? "", [
      { value: "", label: t("Finder.any") },
      ...options,
    ]);

  const types = valuesOf(({ type }) => type);
  const ranks = valuesOf(({ rank }) => rank).sort((a, b) => a - b);
  const hasLevels = scope.type === "npc" && rulesetOfScope(scope).npcs?.rankIs === "level";
  const hasGoods = listsGoods(scope);
  const orders = ORDERS.filter((order) => order === "match" || (order === "rank" ? ranks.length > 0 : hasGoods));
  const optional = { optional: true, placeholder: t("Finder.any") };
  return [
    select(
      "type",
      typesOf(scope).flatMap((type) => (types.includes(type) ? [{ value: type, label: typeLabel(type) }] : [])),
      2,
    ),
    select(
      "rank",
      ranks.map((rank) => ({ value: rank, label: hasLevels ? `${t("Npc.level")} ${rank}` : numeral(rank) })),
    ),
    select("skill", labelled(valuesOf(({ skills }) => skills))),
    select("tag", labelled(valuesOf(({ tags }) => tags))),
    select("source", labelled(valuesOf(({ source }) => source)), 2),
    hasGoods && numberField("maxPrice", t("Finder.filter.maxPrice"), filters.maxPrice, LIMITS.money, optional),
    hasGoods && numberField("maxBulk", t("Finder.filter.maxBulk"), filters.maxBulk, LIMITS.bulk, optional),
    orders.length > 1 &&
      selectField(
        "order",
        t("Inventory.sort"),
        filters.order,
        orders.map((value) => ({ value, label: t(`Finder.order.${value}`) })),
      ),
  ].filter((field) => field !== false);
}

/** The ways of fitting that mean something for this actor and these types of entry. */
export function fitsOf(scope: Scope): Fit[] {
  const { actor, merchant } = scope;
  if (!actor) return [];
  const types = typesOf(scope);
  const buysPerks = types.includes("perk") && perkBuyer(actor) !== null;
  const applies = {
    qualifies: buysPerks || (types.includes("spell") && rulesetOfScope(scope).magic !== undefined),
    affords: buysPerks || (listsGoods(scope) && paysMoney(actor, merchant !== null)),
    carries: listsGoods(scope) && roomOf(actor) !== null,
  };
  return FITS.filter((fit) => applies[fit]);
}

interface ActorView {
  chooser: Field | false;
  means: string;
  switches: Field[];
}

/** Whom the finder is for, what that actor has to spend, and the filters that follow from it. */
export function actorView(scope: Scope, wanted: ReadonlySet<Fit>): ActorView | null {
  const { actor, merchant, isFixed, free } = scope;
  if (scope.type === "npc") return null;
  const owned = isFixed ? [] : receivers(merchant).filter((each) => each.isOwner && !(merchant && each.isLoot()));
  const choices = [...new Set([...owned, ...(actor ? [actor] : [])])];
  const options = actorOptions(choices);
  const fits = fitsOf(scope);
  const view = {
    chooser:
      !isFixed &&
      choices.length > 0 &&
      selectField("actor", t("Finder.for"), actor?.uuid ?? "", [{ value: "", label: t("Finder.nobody") }, ...options]),
    means: meansOf(scope).filter(Boolean).join(" · "),
    switches: [
      ...fits.map((fit) => checkField(fit, t(`Finder.fit.${fit}`), wanted.has(fit))),
      ...(game.user.isGM && !merchant && fits.includes("affords") ? [checkField("free", t("Advance.give"), free)] : []),
    ],
  };
  return view.chooser || view.means || fits.length > 0 ? view : null;
}

function meansOf(scope: Scope): (string | false)[] {
  const { actor, merchant } = scope;
  if (!actor) return [];
  const [ruleset, types, room] = [rulesetOfScope(scope), typesOf(scope), roomOf(actor)];
  const learner = types.includes("perk") && perkBuyer(actor);
  const hasGoods = listsGoods(scope);
  return [
    hasGoods && paysMoney(actor, merchant !== null) && moneyText(ruleset, actor.system.money),
    hasGoods && room !== null && t("Finder.room", { room }),
    !!learner && t("Finder.xpLeft", { left: balanceOf(learner).left, xp: term(ruleset, "xp") }),
    scope.type === "spell" && actor.isPlayable() && memorisedText(actor),
  ];
}

export function listsGoods(scope: Scope): boolean {
  return typesOf(scope).some((type) => PHYSICAL_TYPES.some((each) => each === type));
}
