import type { Attack } from "../../../data/card/strike-card-data.ts";
import { namedOf } from "../../../data/item/identity.ts";
import type { PhysicalItem, PlayableActor } from "../../../data/types.ts";
import { t } from "../../../i18n.ts";
import type { CombatRule } from "../../../rules/combat/combat.ts";
import type { Armor } from "../../../rules/combat/damage.ts";
import { own } from "../../../rules/records.ts";
import { readDice } from "../../../rules/text/dice.ts";
import { References } from "../../../rules/text/references.ts";
import { Refusal } from "../../commands/refusal.ts";
import { isAtHand } from "../../../data/actor/actor-abilities.ts";
import { weaponsOf, type Weapon } from "../../inventory/at-hand.ts";

export interface Handling {
  readonly twoHanded?: boolean | undefined;
  readonly thrown?: boolean | undefined;
}

export function combatRule({ system, name }: PlayableActor): CombatRule {
  const { combat } = system.creature.ruleset;
  if (!combat) throw new Refusal("noCombat", { name });
  return combat;
}

/** The best of those in use. */
export function shieldOf(actor: PlayableActor): Armor | null {
  const shields = actor.items.contents.flatMap((item) =>
    item.isType("armor") && item.system.kind === "shield" && item.isInUse && isAtHand(actor, item)
      ? [item.system.protection]
      : [],
  );
  return shields.toSorted((a, b) => b.rating - a.rating)[0] ?? null;
}

export function canGripTwice({ system }: Weapon): boolean {
  return system.hands === "versatile" && system.twoHandedDamage !== "";
}

export function canThrow({ system }: Weapon): boolean {
  return !system.ranged && system.range.normal > 0;
}

export function hasFreeHand(actor: PlayableActor, weapon: Weapon): boolean {
  return !shieldOf(actor) && !weaponsOf(actor).some((other) => other !== weapon && other.isInUse);
}

export function isRanged(weapon: Weapon | null, { thrown = false }: Handling): boolean {
  return weapon !== null && (weapon.system.ranged || (thrown && canThrow(weapon)));
}

/** The skill or attribute that attacks. One that the actor lacks, as on a weapon from another game, is passed over. */
export function attackSkillOf(actor: PlayableActor, weapon: Weapon | null): string {
  const { attackSkill, rangedSkill, unarmedSkill, weaponSkills = {} } = combatRule(actor);
  const { skills, attributes } = actor.system;
  const listed = Object.keys(weaponSkills).find((key) => weaponSkills[key]?.includes(weapon?.system.identifier ?? ""));
  const keys = weapon ? [weapon.system.skill, listed, weapon.system.ranged ? rangedSkill : undefined] : [unarmedSkill];
  return keys.find((key) => key && (own(skills, key) ?? own(attributes, key))) ?? attackSkill;
}

/** The defence that an attack must meet, in a game that has them. */
export function defenceOf(actor: PlayableActor, weapon: Weapon | null, wanted?: string): string | undefined {
  const { against = [] } = combatRule(actor);
  if (wanted && !against.includes(wanted))
    throw new Refusal("unknownDefence", { key: wanted, known: against.join(", ") });
  return against.find((key) => key === (wanted || weapon?.system.against)) ?? against[0];
}

/** What a weapon, or a bare hand, does on a hit. */
export function damageOf(
  actor: PlayableActor,
  weapon: Weapon | null,
  handling: Handling,
): Pick<Attack, "ranged" | "dice" | "bonuses" | "missDamage"> {
  const { unarmedDice, damageBonus, missDamage } = combatRule(actor);
  const ranged = isRanged(weapon, handling);
  const twoHanded = weapon && !ranged && canGripTwice(weapon) && (handling.twoHanded ?? hasFreeHand(actor, weapon));
  const dice = readDice(weapon?.system[twoHanded ? "twoHandedDamage" : "damage"] ?? unarmedDice);
  if (dice === null) throw new Refusal("notDice", { label: t("Strike.damageOf", { name: weapon?.name ?? "" }) });
  const bonus = damageBonus[ranged ? "ranged" : "melee"];
  const bonuses = [
    { label: bonus, value: actor.system.creature.evaluate(bonus) },
    { label: t("Item.FIELDS.damaged.label"), value: 0 - (weapon?.system.damaged ?? 0) },
  ];
  return {
    ranged,
    dice,
    bonuses: bonuses.filter(({ value }) => value !== 0),
    ...(missDamage !== undefined && { missDamage: weapon?.system.missDamage ?? missDamage }),
  };
}

/** The stack that a shot comes from. An NPC that lists none never runs out. */
export function ammunitionFor(actor: PlayableActor, weapon: Weapon | null): PhysicalItem | null {
  const wanted = weapon?.system.ranged && weapon.system.ammunition;
  if (!wanted) return null;
  const carried = new References(
    actor.items.contents.filter((item) => item.isPhysical()),
    namedOf,
  );
  const stacks = [...new Set([...carried.all(wanted), ...carried.similar(wanted)])];
  if (stacks.length === 0 && actor.type === "npc") return null;
  const stack = stacks.find((item) => isAtHand(actor, item));
  if (!stack)
    throw new Refusal("noAmmunition", { name: actor.name, weapon: weapon.name, ammunition: stacks[0]?.name ?? wanted });
  return stack;
}
