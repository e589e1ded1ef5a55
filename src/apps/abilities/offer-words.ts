import { t } from "../../i18n.ts";
import { pointsRange } from "../../rules/abilities/costs.ts";
import type { Offer } from "../../rules/abilities/offers.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { amountText } from "../words.ts";
import { nameOfAbility } from "./words.ts";

type Game = Pick<Ruleset, "id">;

export function offerName(rules: Game, { held, via }: Offer): string {
  if (held.ending === "chosen") return t("Ability.tryToEnd", { name: nameOfAbility(rules, held) });
  return via ? `${nameOfAbility(rules, via)}: ${nameOfAbility(rules, held)}` : nameOfAbility(rules, held);
}

/** All that it costs, and what the table has to agree to. Blank if there is neither. */
export function costText(rules: Game, { held, via, payments }: Offer): string {
  const { ability } = held;
  if (ability.secret && !game.user.isGM) return "";
  const { min, max } = pointsRange(ability);
  const paid = payments.map(({ pool, cost }) => amountText(rules, pool, cost));
  return [
    ...paid.map((least, index) => (index === 0 && max > min ? t("Use.from", { least }) : least)),
    (ability.uses ?? via?.ability.uses) && t("Ability.oneUse"),
    ability.usesUpItem && t("Ability.cost.item"),
    ability.action !== "none" && t("Ability.cost.action"),
    ...[ability, via?.ability].map((each) => each?.provided && t("Ability.clause.provided", { text: each.provided })),
  ]
    .filter(Boolean)
    .join(", ");
}
