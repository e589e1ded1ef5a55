import type { CardChange } from "../../data/card/card-changes.ts";
import { signed, t, term } from "../../i18n.ts";
import type { Change } from "../../rules/creature/alteration.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import type { Tag } from "./card-view.ts";

/** What really happened to an actor, a tag for each pool, score and condition. */
export function changeTags(
  ruleset: Pick<Ruleset, "id">,
  change: Change & Pick<CardChange, "used"> & { distance?: number },
): Tag[] {
  const { pools, scores, added, removed, used, distance } = change;
  const tag = (path: string, text: string): Tag => ({ label: term(ruleset, path), text });
  return [
    ...Object.entries(pools).map(([key, amount]) => ({ ...tag(`pool.${key}`, signed(amount)), pool: key })),
    ...Object.entries(scores).map(([key, amount]) =>
      tag(`attribute.${key}`, t("Change.forGood", { amount: signed(amount) })),
    ),
    ...(distance === undefined ? [] : [{ label: t("Move.title"), text: t("Move.distance", { distance }) }]),
    ...(used ? [{ label: used.name, text: signed(-1) }] : []),
    ...added.map((key) => tag(`condition.${key}`, t("Change.gained"))),
    ...removed.map((key) => tag(`condition.${key}`, t("Change.ended"))),
  ];
}
