import { deletionOf } from "../../compat/deletion.ts";
import type { CreatureActor } from "../../data/types.ts";
import { t } from "../../i18n.ts";
import { keyForSkill } from "../../rules/creature/skills.ts";
import { Refusal } from "../../rules/refusal.ts";
import { isSameName } from "../../rules/text/fold.ts";
import { requireSaved } from "../base/checks.ts";

export async function addSkill(actor: CreatureActor, name: string, attributes: string[]): Promise<void> {
  const { system } = actor;
  if (!system.creature) return;
  const key = keyForSkill(system.creature.ruleset, checkSkill(actor, name, attributes), system._source.skills);
  requireSaved(await actor.update({ system: { skills: { [key]: { label: name, attributes, rank: 1 } } } }));
}

/** Returns the name if a new skill may have it, with these attributes. */
export function checkSkill({ system }: CreatureActor, name: string, attributes: string[]): string {
  if (!name) throw new Refusal("blank", { label: t("Skills.name") });
  const isSame = (key: string): boolean => isSameName(system.skillLabel(key), name);
  if (Object.keys(system.skills).some(isSame)) throw new Refusal("skillExists", { name });
  if (attributes.length === 0) throw new Refusal("skillNeedsAttribute");
  return name;
}

export async function removeSkill(actor: CreatureActor, key: string): Promise<void> {
  await actor.update({ system: { skills: deletionOf(key) } });
}
