import { t, term } from "../../i18n.ts";
import { kitItems, stepScore } from "../../play/creation.ts";
import type { KitEntry } from "../../rules/ruleset.ts";
import { dataOf, type Click } from "../base/clicks.ts";
import type { CreatureSheet, Looking } from "./creature-sheet.ts";
import { skillRows } from "./skills-view.ts";

const kitTexts = new WeakMap<readonly KitEntry[], string>();

/** The choices of a new character beside the budget, which advises and never forbids. */
export async function creationView(looking: Looking, chosenKit: string | null): Promise<object> {
  const { system } = looking.actor;
  const { ruleset } = system.creature;
  const rule = ruleset.creation;
  const scores = Object.values(system.asPayer(system.creature).storedScores);
  const skills = skillRows(looking);
  const kit = chosenKit ?? Object.keys(rule.kits)[0];
  const kits = Object.entries(rule.kits).map(async ([key, entries]) => ({
    key,
    label: term(ruleset, `kit.${key}`),
    contents: await kitText(entries),
  }));
  return {
    ourDefault: rule.standing === "default",
    points: budget(
      scores.reduce((sum, score) => sum + score, 0),
      rule.points ?? 0,
    ),
    pointsHint: t("Creation.pointsHint", { points: rule.points ?? 0, ...rule.scores }),
    outOfRange:
      scores.some((score) => score < rule.scores.min || score > rule.scores.max) &&
      t("Creation.outOfRange", { ...rule.scores }),
    ranks: budget(
      Object.values(system.skills).reduce((sum, { rank }) => sum + rank, 0),
      rule.skills,
    ),
    skills,
    kit,
    kitHint: t("Creation.kitHint", { money: rule.money }),
    kits: [...(await Promise.all(kits)), { key: "", label: t("Creation.noKit"), contents: "" }],
  };
}

export const CREATION_CLICKS: Record<string, Click<CreatureSheet>> = {
  stepScore: (sheet, control) => stepScore(sheet.creature, dataOf(control, "attribute"), Number(control.dataset.step)),
  toggleSkill(sheet, control) {
    const key = dataOf(control, "skill");
    return sheet.saveField(`system.skills.${key}.rank`, sheet.creature.system.skills[key]?.rank ? 0 : 1);
  },
};

function budget(spent: number, allowed: number): { text: string; state: string } {
  if (spent === allowed) return { text: t("Creation.met", { allowed }), state: "met" };
  const state = spent < allowed ? "under" : "over";
  return { text: t(`Creation.${state}`, { count: Math.abs(allowed - spent), allowed }), state };
}

/** Remembered, since reading the compendium is a trip to the server. */
async function kitText(entries: readonly KitEntry[]): Promise<string> {
  let text = kitTexts.get(entries);
  if (text === undefined) {
    const items = await kitItems(entries);
    const names = entries.map(({ quantity }, index) => `${items[index]?.name}${quantity ? ` ×${quantity}` : ""}`);
    kitTexts.set(entries, (text = names.join(", ")));
  }
  return text;
}
