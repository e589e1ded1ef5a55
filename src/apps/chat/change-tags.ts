import { t, term } from "../../i18n.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import type { ChangeResult } from "../../rules/history/change.ts";
import { signed } from "../../rules/text/numerals.ts";
import type { Tag } from "./card-view.ts";

/** What really happened to an actor, a tag for each pool, score and condition. */
export function changeTags(
  ruleset: Pick<Ruleset, "id">,
  change: ChangeResult & { used?: string; count?: number; distance?: number },
): Tag[] {
  const {
    pools,
    scores,
    added,
    removed,
    used,
    count = 1,
    distance,
    effects = [],
    ended = [],
    values = {},
    immune = [],
  } = change;
  const tag = (path: string, text: string): Tag => ({ label: term(ruleset, path), text });
  return [
    ...Object.entries(pools).map(([key, amount]) => ({
      ...tag(`pool.${key}`, signed(amount)),
      pool: key,
      isHealing: key === "health" && amount > 0,
    })),
    ...Object.entries(scores).map(([key, amount]) =>
      tag(`attribute.${key}`, t("Change.forGood", { amount: signed(amount) })),
    ),
    ...(distance === undefined ? [] : [{ label: t("Move.title"), text: t("Move.distance", { distance }) }]),
    ...(used ? [{ label: used, text: signed(-count) }] : []),
    ...Object.entries(values).map(([key, step]) => tag(`condition.${key}`, signed(step))),
    ...added.filter((key) => !(key in values)).map((key) => tag(`condition.${key}`, t("Change.gained"))),
    ...effects.map((label) => ({ label, text: t("Change.gained") })),
    ...ended.map((label) => ({ label, text: t("Change.ended") })),
    ...(change.told ?? []).map((label) => ({ label, text: "" })),
    ...(change.lit ? [{ label: t("Light.name"), text: t("Change.gained") }] : []),
    ...immune.map((key) => tag(`condition.${key}`, t("Change.immune"))),
    ...removed.map((key) => tag(`condition.${key}`, t("Change.ended"))),
  ];
}

/** What stands in for a change with no tags. A user who is shown only a part of it is not told that nothing happened. */
export function emptyChangeText(isWhole: boolean): string {
  return t(isWhole ? "Change.none" : "Change.applied");
}
