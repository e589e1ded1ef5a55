import type { CardChange } from "../../data/card/card-changes.ts";
import { signed, t, term } from "../../i18n.ts";
import type { Change } from "../../rules/creature/alteration.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";

export interface ChangeLine {
  label: string;
  text: string;
}

/** What really happened to an actor, a line for each pool, score and condition. */
export function changeLines(
  ruleset: Pick<Ruleset, "id">,
  change: Change & Pick<CardChange, "used"> & { distance?: number },
): ChangeLine[] {
  const { pools, scores, added, removed, used, distance } = change;
  const line = (path: string, text: string): ChangeLine => ({ label: term(ruleset, path), text });
  return [
    ...Object.entries(pools).map(([key, amount]) => line(`pool.${key}`, signed(amount))),
    ...Object.entries(scores).map(([key, amount]) =>
      line(`attribute.${key}`, t("Change.forGood", { amount: signed(amount) })),
    ),
    ...(distance === undefined ? [] : [{ label: t("Move.title"), text: t("Move.distance", { distance }) }]),
    ...(used ? [{ label: used.name, text: signed(-1) }] : []),
    ...added.map((key) => line(`condition.${key}`, t("Change.gained"))),
    ...removed.map((key) => line(`condition.${key}`, t("Change.ended"))),
  ];
}
