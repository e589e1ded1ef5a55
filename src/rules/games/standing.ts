import { own } from "../records.ts";
import type { Ruleset, Standing } from "./ruleset.ts";

/** Where the value at a path of the definition comes from, such as `rests.long.health`. */
export function standingOf(ruleset: Ruleset, path: string): Standing {
  let standing: Standing = "rule";
  let node: unknown = ruleset;
  let walked = "";
  for (const key of path.split(".")) {
    walked += walked ? `.${key}` : key;
    node = (node as Record<string, unknown> | undefined)?.[key];
    standing = own(ruleset.standings, walked) ?? (node as { standing?: Standing } | undefined)?.standing ?? standing;
  }
  return standing;
}
