import { isOrigin } from "../../data/item/origin.ts";
import type { ItemOf } from "../../data/types.ts";
import { moneyText, t } from "../../i18n.ts";
import type { Query } from "../../rules/finder/query.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { abilityWords } from "../abilities/words.ts";
import { costText, pricingLines } from "../sheets/actor/advancement-view.ts";
import { rankLabel, rankText } from "../words.ts";
import type { Catalogue } from "./catalogue.ts";
import { isOfItem, typeLabel, type Listing } from "./listing.ts";
import type { Prospect } from "./prospects.ts";
import { rulesetOfScope, typesOf, type Scope } from "./scope.ts";

interface TakeButton extends Record<"text" | "label" | "explain", string> {
  barred: boolean;
}

export interface ResultRow extends Record<"uuid" | "name" | "summary" | "misfit" | "held", string> {
  img: string | null;
  price: string;
  bulk: string;
  button: TakeButton | null;
}

export interface ResultDetails {
  html: string;
  sentences: readonly string[];
  source: string;
}

/** Gives a function that makes the row of any of the catalogue's entries. */
export function resultRows(scope: Scope, { prospects, perkName }: Catalogue): (listing: Listing) => ResultRow {
  const ruleset = rulesetOfScope(scope);
  const hasManyTypes = typesOf(scope).length > 1;
  return (listing) => {
    const { uuid, shown, type, price, bulk } = listing;
    const item = isOfItem(listing) ? listing.subject : null;
    const prospect = prospects.get(listing);
    const { qualifies, affords, carries } = prospect?.misfits ?? {};
    const isCounted = item?.isPhysical() && scope.merchant?.system.isEndless(item.id) === false;
    const summary = [
      hasManyTypes && typeLabel(type),
      shown.summary,
      item?.isType("perk") && needsText(item, scope, perkName),
      isCounted && t("Finder.inStock", { count: item.system.quantity }),
      item && game.user.isGM && isHiddenFromPlayers(item) && t("Finder.hidden"),
    ];
    return {
      uuid,
      name: shown.name,
      img: shown.img,
      summary: summary.filter(Boolean).join(" · "),
      // A perk's button shows by its look that the XP are lacking, which would otherwise be said on every row.
      misfit: [qualifies, prospect?.way === "buy" && !scope.free && affords, carries].filter(Boolean).join(" · "),
      held: item && prospect?.held && !isKnown(item, prospect) ? t("Finder.held", { count: prospect.held }) : "",
      price: price ? moneyText(ruleset, price) : "",
      bulk: bulk === null ? "" : t("Finder.bulk", { bulk }),
      button: item && prospect ? takeButton(item, shown.name, prospect, scope) : importButton(listing),
    };
  };
}

/** An item that is made in the Items tab starts hidden, so the GM finds what no player can. */
function isHiddenFromPlayers(item: Item.Implementation): boolean {
  if (item.pack || item.parent || item.ownership.default) return false;
  return !game.users.some((user) => !user.isGM && item.testUserPermission(user, "LIMITED"));
}

/** A second copy of a spell, an ancestry or a class would do nothing. */
export function isKnown(item: Item.Implementation, { held }: Prospect): boolean {
  return held > 0 && (item.type === "spell" || isOrigin(item));
}

function takeButton(item: Item.Implementation, name: string, prospect: Prospect, scope: Scope): TakeButton {
  const { way, cost, misfits } = prospect;
  const button = (text: string, barred = false): TakeButton => ({
    text,
    label: `${text}: ${name}`,
    barred,
    explain: "",
  });
  if (isKnown(item, prospect)) return button(t("Finder.known"), true);
  if (way === "buy" && (scope.merchant || !scope.free)) return button(t("Shop.buy"));
  if (way !== "learn") return button(t(item.type === "spell" ? "Finder.learn" : "Common.add"));

  const ruleset = rulesetOfScope(scope);
  const text = scope.free ? t("Advance.free") : costText(ruleset, cost);
  const obstacle = scope.free ? undefined : (misfits.qualifies ?? misfits.affords);
  const pricing = pricingLines(ruleset, "prices/perk", ruleset.advancement?.prices.perk);
  return {
    text,
    label: t("Advance.buy", { name, cost: text }),
    barred: obstacle !== undefined,
    explain: [obstacle, ...pricing].filter(Boolean).join("\n"),
  };
}

function importButton({ subject, shown, type }: Listing): TakeButton | null {
  if (type !== "npc" || !subject.pack || !game.user.isGM) return null;
  const text = t("Finder.import");
  return { text, label: `${text}: ${shown.name}`, barred: false, explain: "" };
}

function needsText({ system }: ItemOf<"perk">, scope: Scope, perkName: Catalogue["perkName"]): string {
  const { requires, needs } = system;
  const ruleset = rulesetOfScope(scope);
  const skill =
    requires.skill && `${abilityWords(ruleset, scope.actor).test(requires.skill)} ${rankText(ruleset, requires.rank)}`;
  const all = [skill, requires.perk && perkName(requires.perk), needs].filter(Boolean).join(", ");
  return all && t("Finder.needs", { needs: all });
}

/** What a row shows when it is opened in place. */
export async function resultDetails({ subject, shown }: Listing): Promise<ResultDetails> {
  const options = { secrets: subject.isOwner, relativeTo: subject };
  const source = subject.pack ? game.packs.get(subject.pack)?.title : !subject.parent && t("Finder.world");
  return {
    html: await foundry.applications.ux.TextEditor.implementation.enrichHTML(shown.description, options),
    sentences: shown.sentences,
    source: source ? t("Finder.source", { source }) : "",
  };
}

/** The limits that were read out of the typed text, so that the user can see how it was understood. */
export function readingOf({ types, rank, bounds }: Query, ruleset: Ruleset): string {
  const limits = bounds.map(({ figure, comparison, value }) =>
    t(`Finder.limit.${comparison}`, {
      amount: { price: moneyText(ruleset, value), bulk: t("Finder.bulk", { bulk: value }), rank: rankLabel(value) }[
        figure
      ],
    }),
  );
  return [...types.map(typeLabel), ...(rank === null ? [] : [rankLabel(rank)]), ...limits].join(" · ");
}
