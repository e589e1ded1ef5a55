import { ARMOR_KINDS } from "../../../data/item/armor-data.ts";
import { PERK_RANKS } from "../../../data/item/perk-data.ts";
import { USE_KINDS } from "../../../data/item/use-field.ts";
import { HANDS } from "../../../data/item/weapon-data.ts";
import { t, term } from "../../../i18n.ts";
import { LIMITS, type Range } from "../../../rules/limits.ts";
import type { Ruleset } from "../../../rules/games/ruleset.ts";
import { allAttributes } from "../../../rules/creature/attribute-tree.ts";
import { checkField, diceField, numberField, selectField, textField, type Field } from "../../base/fields.ts";

/** Fields for an item's stored values, each by its path under `system`. */
class Form {
  constructor(
    readonly item: Item.Implementation,
    readonly ruleset: Ruleset,
  ) {}

  number(path: string, range: Range, optional = false): Field {
    return numberField(...this.#bind<number | null>(path), range, { optional });
  }

  text(path: string): Field {
    return textField(...this.#bind<string>(path));
  }

  dice(path: string, optional = false): Field {
    return diceField(...this.#bind<string>(path), { optional });
  }

  check(path: string): Field {
    return checkField(...this.#bind<boolean>(path));
  }

  choice(path: string, choices: readonly string[]): Field {
    const options = choices.map((value) => ({ value, label: t(`Item.choice.${value}`) }));
    return selectField(...this.#bind<string>(path), options);
  }

  /** A game without skills tests its attributes. */
  skill(path: string, blank = t("Common.none")): Field {
    const { skills } = this.ruleset;
    const hasSkills = Object.keys(skills).length > 0;
    return this.#named(
      path,
      hasSkills ? "skill" : "attribute",
      Object.keys(hasSkills ? skills : allAttributes(this.ruleset)),
      blank,
    );
  }

  /** Nothing, in a game whose attacks target no defence. */
  defence(path: string, blank = t("Common.none")): Field[] {
    const keys = this.ruleset.combat?.against;
    return keys ? [this.#named(path, "stat", keys, blank)] : [];
  }

  #named(path: string, kind: string, keys: readonly string[], blank: string): Field {
    const options = keys.map((value) => ({ value, label: term(this.ruleset, `${kind}.${value}`) }));
    return selectField(...this.#bind<string>(path), [{ value: "", label: blank }, ...options]);
  }

  #bind<Value>(path: string): [name: string, label: string, value: Value] {
    const value = foundry.utils.getProperty(this.item._source, `system.${path}`) as Value;
    return [`system.${path}`, t(`Item.field.${path}`), value];
  }
}

export function itemFields(item: Item.Implementation, ruleset: Ruleset): Field[] {
  const form = new Form(item, ruleset);
  if (!item.isPhysical()) return particulars(form);
  return [
    form.number("bulk", LIMITS.bulk),
    form.number("quantity", LIMITS.quantity),
    form.number("price", LIMITS.money),
    ...particulars(form),
  ];
}

function particulars(form: Form): Field[] {
  const { item, ruleset } = form;
  const amount = (path: string): Field => form.number(path, LIMITS.amount);
  if (item.isType("weapon")) {
    const { hands, ranged } = item.system;
    return [
      form.dice("damage"),
      form.choice("hands", HANDS),
      ...(hands === "versatile" ? [form.dice("twoHandedDamage", true)] : []),
      amount("damaged"),
      ranged ? form.text("ammunition") : amount("reach"),
      amount("range.normal"),
      amount("range.long"),
      ...(ruleset.combat?.rangedSkill ? [form.skill("skill", t("Item.usual"))] : []),
      ...form.defence("against", t("Item.usual")),
      ...(ruleset.combat?.missDamage === undefined ? [] : [form.number("missDamage", LIMITS.amount, true)]),
      form.check("ranged"),
    ];
  }
  if (item.isType("armor")) {
    return [form.choice("kind", ARMOR_KINDS), amount("rating"), amount("damaged"), form.check("wards")];
  }
  if (item.isType("gear"))
    return [...useFields(form, item.system.use), form.check("consumable"), form.check("spelltome")];
  if (item.isType("container")) return [form.number("capacity", LIMITS.bulk, true), form.check("weightlessWorn")];
  if (item.isType("spell"))
    return [
      ...(ruleset.magic ? [amount("cost")] : []),
      ...useFields(form, item.system.use),
      ...(ruleset.magic?.memorised ? [form.check("memorised")] : []),
    ];
  if (item.isType("perk")) {
    const bySkill = item.system.requires.skill ? [form.number("requires.rank", PERK_RANKS), form.check("repeats")] : [];
    return [
      form.number("rank", PERK_RANKS),
      form.skill("requires.skill"),
      ...bySkill,
      form.text("requires.perk"),
      form.text("needs"),
    ];
  }
  if (!item.isType("ancestry")) return [];
  const offsets = Object.keys(ruleset.attributes).map((key) =>
    numberField(
      `system.offsets.${key}`,
      term(ruleset, `attribute.${key}`),
      item.system.offsets[key] ?? 0,
      LIMITS.modifier,
    ),
  );
  return [form.text("size"), ...offsets];
}

function useFields(form: Form, { kind, skill, resist }: Record<"kind" | "skill" | "resist", string>): Field[] {
  const harms = kind === "damage";
  const isEscapable = kind !== "heal";
  return [
    form.skill("use.skill"),
    form.choice("use.kind", USE_KINDS),
    ...(kind === "none" ? [] : [form.dice("use.formula")]),
    ...(isEscapable && skill ? form.defence("use.against") : []),
    ...(kind === "heal" && form.ruleset.harm.healing ? [form.check("use.free")] : []),
    ...(isEscapable && Object.keys(form.ruleset.skills).length > 0 ? [form.skill("use.resist")] : []),
    ...(isEscapable && resist ? [form.number("use.resistModifier", LIMITS.modifier)] : []),
    ...(harms ? [form.check("use.ignoreArmor"), form.check("use.magic")] : []),
  ];
}
