import { hasValue } from "../creature/creature.ts";
import { alternativesIn } from "./alternatives.ts";
import type { Setting } from "./choices.ts";
import { isAboutCondition } from "./events.ts";
import { readFreeTag, type PlainTag, type TagFilter } from "./tags.ts";
import { isAdjective, type Words } from "./words.ts";

/** Whom the tags speak of: their owner in the second or the third person, and the words for the other side. */
export interface Persons {
  readonly person: "you" | "they";
  readonly other: string;
}

type Speech = Words & Setting & Persons;

type Subject =
  "it" | "uses" | "deals" | "gained" | "resists" | "whole" | "otherIs" | "otherHas" | "otherUses" | OwnSubject;
type OwnSubject = "is" | "has" | "holds" | "wears" | "wields";

/** A tag as a clause. Tags with one subject share it: "you are Concealed or Invisible". */
interface Clause {
  readonly subject: Subject;
  readonly rest: string;
}

const SUBJECTS: Partial<Record<PlainTag, Subject>> = {
  item: "wields",
  magic: "deals",
  skill: "uses",
  trained: "uses",
  passed: "whole",
  failed: "whole",
  twoWeapons: "holds",
  shield: "holds",
  armored: "wears",
  allyBeside: "whole",
  marked: "whole",
};

const FREE_SUBJECTS = { selfIs: "is", otherIs: "otherIs", with: "wields", against: "otherUses" } as const;
const OWN_SUBJECTS: readonly Subject[] = ["is", "has", "holds", "wears", "wields"];
const KINDS_OF_STRIKE = ["melee", "ranged", "unarmed"];

/** The words for a filter. `blanks` narrow the event's own words, as in "a test of Stealth". */
export interface SpokenFilter {
  readonly blanks: { readonly test: string; readonly condition: string; readonly hit: string; readonly rest: string };
  /** Each of these must hold. */
  readonly needed: string[];
  /** It must not hold. It is blank if nothing is ruled out. */
  readonly barred: string;
}

export function spokenFilter({ all, any, none }: TagFilter, when: string, words: Speech): SpokenFilter {
  const { t, term, test, list, ruleset } = words;
  const sets = [...alternativesIn(all, ruleset), ...(any.length > 0 ? [[...any]] : [])];
  const takeOut = (isWanted: (tag: string) => boolean, isAlone = false): string[] => {
    const at = sets.findIndex((set) => set.every(isWanted) && (!isAlone || set.length === 1));
    return at < 0 ? [] : sets.splice(at, 1).flat();
  };
  const named = (prefix: string, name: (key: string) => string): string =>
    list(
      takeOut((tag) => tag.startsWith(prefix)).map((tag) => name(tag.slice(prefix.length))),
      "or",
    );
  const tested = when.endsWith("Test") ? named("test.", test) : "";
  const gained = isAboutCondition(when) ? named("gained.", (key) => term(`condition.${key}`)) : "";
  const rest = when === "rested" ? named("rest.", (key) => term(`rest.${key}`)) : "";
  const isWithItem = when === "onHit" && takeOut((tag) => tag === "item").length > 0;
  const isStrike = sets.some((set) => set.join() === "strike");
  const [kind] = isStrike ? takeOut((tag) => KINDS_OF_STRIKE.includes(tag), true) : [];
  const clauses = sets.map((set) =>
    set.map((tag): Clause =>
      tag === "strike" && kind ? { subject: "it", rest: t(`Ability.says.strikeOf.${kind}`) } : clauseOf(tag, words),
    ),
  );
  const choices = clauses.filter((set) => set.length > 1).map((set) => merged(set, "or", words));
  return {
    blanks: {
      test: tested ? t("Ability.says.testOf", { names: tested }) : t("Ability.says.anyTest"),
      condition: gained ? t("Ability.says.condition", { names: gained }) : t("Ability.says.anyCondition"),
      rest: rest ? t("Ability.says.rest", { names: rest }) : t("Ability.says.anyRest"),
      hit: isWithItem ? t("Ability.says.hitWithItem") : t("Ability.says.anyHit"),
    },
    needed: [
      ...merged(clauses.filter((set) => set.length === 1).flat(), "and", words),
      ...choices.map((set) =>
        set.length > 1 && sets.length > 1 ? t("Ability.clause.either", { tags: list(set, "or") }) : list(set, "or"),
      ),
    ],
    barred: list(
      merged(
        none.map((tag) => clauseOf(tag, words)),
        "or",
        words,
      ),
      "or",
    ),
  };
}

function merged(clauses: readonly Clause[], joint: "and" | "or", { t, list, person, other }: Speech): string[] {
  return [...new Set(clauses.map(({ subject }) => subject))].flatMap((subject) => {
    const rests = [...new Set(clauses.flatMap((each) => (each.subject === subject ? each.rest : [])))];
    if (subject === "whole") return rests;
    const rest = list(rests, joint);
    return OWN_SUBJECTS.includes(subject)
      ? t(`Ability.subject.${person}.${subject}`, { rest })
      : t(`Ability.subject.${subject}`, { rest, other });
  });
}

function clauseOf(tag: string, words: Speech): Clause {
  const { t, term, test, damageType, ruleset, other } = words;
  const free = readFreeTag(tag);
  if (free) {
    const rest = t(`Ability.says.${free.group.endsWith("Is") ? "tagged" : "taggedItem"}`, { name: free.name });
    return { subject: FREE_SUBJECTS[free.group], rest };
  }
  const [group, key] = tag.split(".");
  if (key === undefined)
    return { subject: SUBJECTS[tag as PlainTag] ?? "it", rest: t(`Ability.says.tag.${tag}`, { other }) };
  if (group === "test") return { subject: "uses", rest: test(key) };
  if (group === "damage") return { subject: "deals", rest: t("Ability.damage.typed", { type: damageType(key) }) };
  if (group === "defence") return { subject: "whole", rest: t("Ability.says.defence", { name: term(tag) }) };
  if (group === "rest") return { subject: "it", rest: t("Ability.says.rest", { names: term(tag) }) };
  const rest = term(`condition.${key}`);
  if (group === "gained" || group === "resists") return { subject: group, rest };
  const isHad = hasValue(ruleset, key) || !isAdjective(rest, words);
  if (group === "self") return { subject: isHad ? "has" : "is", rest };
  return { subject: isHad ? "otherHas" : "otherIs", rest };
}
