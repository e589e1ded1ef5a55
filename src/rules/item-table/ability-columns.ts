import { LIMITS } from "../limits.ts";
import { forTypes, paired, type Column, type Field, type Fields } from "./fields.ts";

const USABLE = ["spell", "gear"] as const;

/** The columns for what casting a spell or using a piece of gear does. Nothing else here knows how that is stored. */
export function abilityColumns(fields: Fields): Record<string, Column> {
  const { skills, defences, mana } = fields.words;
  const cost = fields.number("cost", LIMITS.amount, mana);
  const resist = fields.named("use.resist", skills, "");
  const modifier = fields.number("use.resistModifier", LIMITS.modifier);
  return {
    cost: { spell: cost },
    mana: { spell: cost },
    test: forTypes(USABLE, fields.named("use.skill", skills, "")),
    resist: forTypes(USABLE, paired(resist, /^(.+?) ?\(?([-+−–] ?\d+)\)?$/, modifier)),
    resistModifier: forTypes(USABLE, modifier),
    against: forTypes(USABLE, fields.named("use.against", defences, "")),
    damage: forTypes(USABLE, diceFor("damage", fields)),
    healing: forTypes(USABLE, diceFor("heal", fields)),
    ignoreArmor: forTypes(USABLE, fields.flag("use.ignoreArmor")),
    magic: forTypes(USABLE, fields.flag("use.magic")),
    free: forTypes(USABLE, fields.flag("use.free")),
  };
}

/** An item has one set of dice, which either harms or heals. */
function diceFor(kind: "damage" | "heal", fields: Fields): Field {
  const dice = fields.dice("use.formula");
  return {
    paths: ["use.kind", "use.formula"],
    read(cell) {
      const read = dice.read(cell);
      const hasDice = read?.values["use.formula"] !== "";
      return read && { ...read, values: hasDice ? { ...read.values, "use.kind": kind } : {} };
    },
    write: (values) => (values["use.kind"] === kind ? dice.write(values) : ""),
  };
}
