import { t } from "../i18n.ts";
import { houseOf } from "../rules/house-rules/overlay.ts";
import { isUnder } from "../rules/house-rules/paths.ts";
import type { Ruleset, Standing } from "../rules/games/ruleset.ts";

/** The line that an explanation ends on, where what lies under a path is not the game's own rule. */
export function standingNotes(ruleset: Ruleset, branch: string, standing?: Standing): string[] {
  const changed = Object.keys(houseOf(ruleset)?.inForce ?? {});
  // An attribute says which group it is in.
  const branches = branch === "groups" ? [branch, "attributes"] : [branch];
  if (changed.some((path) => branches.some((each) => isUnder(path, each)))) return [t("HouseRules.note")];
  return standing === "default" ? [t("Explain.ourDefault")] : [];
}
