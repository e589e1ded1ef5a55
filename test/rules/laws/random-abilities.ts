import fc from "fast-check";
import { MAIN_FIELDS, newAbility, PARTS } from "../../../src/rules/abilities/ability.ts";
import { Branch } from "../../../src/rules/abilities/branch.ts";
import { choicesOf } from "../../../src/rules/abilities/choices.ts";
import { Ending } from "../../../src/rules/abilities/ending.ts";
import { WHENS } from "../../../src/rules/abilities/events.ts";
import { KINDS, kindsAt } from "../../../src/rules/abilities/outcomes/index.ts";
import { canMeet } from "../../../src/rules/abilities/tag-groups.ts";

/** Any name stands for a number in a formula. */
export const FORMULA = "@";

const often = (usual, other, weight = 3) =>
  fc.oneof({ arbitrary: fc.constant(usual), weight }, { arbitrary: other, weight: 1 });

/** A few of a long list, so that two abilities often speak of the same thing. */
function keysOf(set, ruleset, when) {
  const all = choicesOf(set, { ruleset });
  const liked =
    /bleeding|warded|prone|slowed|bloodied|wounded|poisoned|paralyzed|unconscious|armor|damage$|\.all$|health$|endurance|attackers|^rest\.|strikeLimit|\.forbid\.|\.free\.|\.(half|double)\.(woundThreshold|ac|speed)/;
  const isUsual = (key) => liked.test(key) || (set === "tags" && !key.includes("."));
  const few = ["conditions", "effects", "tags"].includes(set) ? all.filter(isUsual) : all.slice(0, 4);
  if (set === "tags") few.push("otherIs.undead");
  return few.filter((key) => set !== "tags" || canMeet(key, when));
}

/** A value for any field, from the way in which the editor fills it in. A new kind of outcome needs nothing here. */
function valueOf({ control, blank }, ruleset, when, name) {
  if (name === "tagged") return often("", fc.constant("spell"), 2);
  const orBlank = (values) => (blank ? often("", fc.constantFrom(...values), 1) : fc.constantFrom(...values));
  const keys = control.of ? keysOf(control.of, ruleset, when) : [];
  switch (control.type) {
    case "flag":
      return often(false, fc.constant(true), 5);
    case "number":
      return fc.integer({ min: control.range.min, max: Math.min(control.range.min + 3, control.range.max) });
    case "option":
      return fc.constantFrom(...control.options);
    case "key":
      return keys.length > 0 ? orBlank(keys) : fc.constant(undefined);
    case "keys":
      return keys.length > 0
        ? fc.array(fc.constantFrom(...keys), { minLength: blank ? 0 : 1, maxLength: 1 })
        : fc.constant([]);
    case "amount":
      return orBlank(["2", "1d6", "2d6 + 1", "successes", FORMULA]);
    case "formula":
      return orBlank(["1", "2", FORMULA]);
    case "modifier":
    case "effectValue":
      return fc.constantFrom("2", "-3", FORMULA);
    default:
      return fc.constant(undefined);
  }
}

const fieldsOf = (fields, ruleset, when) =>
  fc.record(
    Object.fromEntries(Object.entries<any>(fields).map(([name, each]) => [name, valueOf(each, ruleset, when, name)])),
  );

/** Abilities for every event, with every kind of outcome that the editor offers there. */
export function anyAbility(ruleset) {
  const moments = fc.record({
    when: fc.oneof(fc.constantFrom(...WHENS), fc.constantFrom("used", "used", "onHit", "whenHit", "afterTest")),
    whose: often("own", fc.constantFrom("ally", "foe")),
  });
  return moments.chain(({ when, whose: drawn }) => {
    const whose = when === "used" ? "own" : drawn;
    const part = (schema, weight = 3) => often(undefined, fieldsOf(schema.entries, ruleset, when), weight);
    // These tables have no map, so a push or a teleport moves nobody here. test/play/push.test.ts has their Undo.
    const outcome = fc
      .constantFrom(...kindsAt({ when, whose }, ruleset))
      .chain((kind) =>
        fc
          .tuple(fieldsOf(KINDS[kind].fields, ruleset, when), part(Branch, 5))
          .map(([own, branch]) => ({ kind, ...own, if: branch })),
      );
    return fc
      .record({
        main: fieldsOf(
          {
            targets: MAIN_FIELDS.targets,
            mostTargets: MAIN_FIELDS.mostTargets,
            othersOnly: MAIN_FIELDS.othersOnly,
            within: MAIN_FIELDS.within,
            aimsBeyond: MAIN_FIELDS.aimsBeyond,
          },
          ruleset,
          when,
        ),
        tags: part(PARTS.tags, 4),
        price: part(PARTS.prices, 4),
        uses: part(PARTS.uses, 4),
        test: part(PARTS.test, 5),
        resist: part(PARTS.resist),
        ending: part(Ending),
        zone: when === "used" ? part(PARTS.zone, 1) : fc.constant(undefined),
        outcomes: fc.array(outcome, { minLength: 1, maxLength: 2 }),
      })
      .map(({ main, price, ending, ...parts }) => {
        const source = {
          id: "a",
          when,
          whose,
          ...main,
          ...parts,
          prices: price && [price],
          ends: ending && [ending],
          area: parts.zone && {},
        };
        return newAbility(JSON.parse(JSON.stringify(source)));
      });
  });
}
