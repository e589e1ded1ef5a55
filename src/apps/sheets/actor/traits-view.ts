import { t, term } from "../../../i18n.ts";
import { FORTUNES } from "../../../rules/tests/fortune.ts";
import { LIMITS } from "../../../rules/limits.ts";
import { checkField, numberField, selectField, textField, type Field } from "../../base/fields.ts";
import type { SheetContext } from "./creature-sheet.ts";

/** All that a game has typed in besides scores and skills. An NPC can fix any number, and has fields for that. */
export function traitFields(context: SheetContext): Field[] {
  const { system, type } = context.actor;
  const { ruleset, level, state } = system.creature;
  const { levels, sizes, fortune, stats } = ruleset;
  const isCharacter = type === "character";
  const sizeOptions = sizes?.keys.map((value) => ({ value, label: term(ruleset, `size.${value}`) }));
  return [
    ...(levels ? [numberField("system.level", t("Traits.level"), level, levels)] : []),
    ...(sizeOptions ? [selectField("system.size", t("Traits.size"), state.size ?? "", sizeOptions)] : []),
    ...(isCharacter ? overrideFields(context, { all: false }) : []),
    ...(isCharacter && fortune ? FORTUNES : []).map((kind) =>
      textField(`system.fortune.${kind}`, term(ruleset, `stat.${kind}Numbers`), system.fortune[kind].join(", ")),
    ),
    ...Object.keys(stats)
      .filter((key) => stats[key]?.trained && !system.trainedByClass.includes(key))
      .map((key) =>
        checkField(
          `system.trained.${key}`,
          t("Traits.trainedIn", { name: term(ruleset, `stat.${key}`) }),
          system.trained[key] ?? false,
        ),
      ),
  ];
}

/** A number is fixed by hand, and emptying its field releases it. */
export function overrideFields({ actor: { system } }: SheetContext, { all }: { all: boolean }): Field[] {
  const { creature } = system;
  const { ruleset } = creature;
  return (["pool", "stat"] as const).flatMap((kind) =>
    Object.entries(kind === "pool" ? ruleset.pools : ruleset.stats)
      .filter(([key, { entered }]) => (all || entered) && !creature.pools[key]?.counter)
      .map(([key, { formula, least = 0 }]) =>
        numberField(
          `system.overrides.${key}`,
          term(ruleset, `${kind}.${key}`),
          system._source.overrides[key] ?? null,
          { ...LIMITS.amount, min: least },
          { optional: true, placeholder: `${creature.state.starts?.[key] ?? creature.evaluate(formula)}` },
        ),
      ),
  );
}
