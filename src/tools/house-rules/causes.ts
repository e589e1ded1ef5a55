import { t } from "../../i18n.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import type { Fault } from "../../rules/creature/fault.ts";
import { Refusal } from "../../rules/refusal.ts";
import { entryName, titleOf } from "./labels.ts";

const QUOTED_LENGTH = 120;

export function causeOf(game: Ruleset, { problem, detail }: Omit<Fault, "path">): string {
  const say = (blanks = {}): string => t(`HouseRules.cause.${problem}`, blanks);
  switch (problem) {
    case "inUse":
      return say({ detail: titleOf(game, detail) });
    case "cycle": {
      const names = detail.split(" → ").map((key) => entryName(game, key, ["pool", "stat"]));
      return say({ detail: names.join(" → ") });
    }
    case "range": {
      const [min = "", max = "", step] = detail.split("|");
      return t(`HouseRules.cause.${step === "1" ? "whole" : "decimal"}`, { min, max });
    }
    default:
      return say({ detail: detail.slice(0, QUOTED_LENGTH) });
  }
}

export function refusalOf(game: Ruleset, fault: Fault): Refusal {
  return new Refusal("houseRule", { rule: titleOf(game, fault.path), cause: causeOf(game, fault) });
}
