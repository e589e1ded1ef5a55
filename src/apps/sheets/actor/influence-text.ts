import { hasTerm, t, term } from "../../../i18n.ts";
import { newAbility } from "../../../rules/abilities/ability.ts";
import { sentenceOf } from "../../../rules/abilities/sentence.ts";
import type { Source } from "../../../rules/creature/creature.ts";
import type { Ruleset, TestInfluence } from "../../../rules/games/ruleset.ts";
import { standingOf } from "../../../rules/games/standing.ts";
import { abilityWords } from "../../abilities/words.ts";
import { stepText } from "../../explain.ts";
import { standingNotes } from "../../standing-notes.ts";
import { attackerText, modifierText } from "../../words.ts";

/** What a condition or a level of Fatigue or load does, worded from the rule itself, so that the two cannot differ. */
export function influenceText(ruleset: Ruleset, { id, influence }: Source): string {
  const [kind, key = ""] = id.split(".");
  const isLevel = kind === "fatigue" || kind === "load";
  const branch = isLevel
    ? `${kind}/levels`
    : kind === "pool"
      ? "harm/overflow"
      : `${kind === "condition" ? "conditions" : kind}/${key}`;
  const notes = standingNotes(
    ruleset,
    isLevel ? `${branch}/${key}` : branch,
    standingOf(ruleset, branch.replace("/", ".")),
  );
  const {
    attackers = [],
    abilities = [],
    most,
    soaks,
    disables,
  } = (kind === "condition" ? ruleset.conditions[key] : undefined) ?? {};
  const lines = [
    ...(influence.implies ?? []).map((implied) => term(ruleset, `condition.${implied}`)),
    ...(influence.tests ?? []).filter(({ optional }) => !optional).map((entry) => testLine(ruleset, entry)),
    ...Object.entries(influence.numbers ?? {}).map(
      ([number, change]) =>
        `${term(ruleset, `${number in ruleset.pools ? "pool" : "stat"}.${number}`)}: ${stepText(change)}`,
    ),
    ...(disables ? [t("Explain.disables")] : []),
    ...attackers.map((entry) => attackerText(ruleset, entry)),
    ...(most ? [t(soaks ? "Explain.soaks" : "Explain.stacks", { most })] : []),
    ...abilities.map((ability) => sentenceOf(newAbility(ability), abilityWords(ruleset))),
    ...(hasTerm(ruleset, `hint.${id}`) ? [term(ruleset, `hint.${id}`)] : []),
  ];
  return [...(lines.length > 0 ? lines : [t("Explain.marker")]), ...notes].join("\n");
}

function testLine(ruleset: Ruleset, { on, skillsOnly, value }: TestInfluence): string {
  const names = on?.map((key) => term(ruleset, `${key in ruleset.attributes ? "attribute" : "skill"}.${key}`));
  const tests = names
    ? t("Effect.target.tests", { name: names.join(", ") })
    : t(skillsOnly ? "Effect.target.skillTests" : "Effect.target.allTests");
  return `${tests}: ${modifierText(ruleset, value)}`;
}
