import { noviceOf } from "../../../data/actor/learner.ts";
import { originsOf } from "../../../data/item/origin.ts";
import type { PlayableActor } from "../../../data/types.ts";
import { hasTerm, t, term } from "../../../i18n.ts";
import { requirePlayable } from "../../../play/base/checks.ts";
import { rollScores } from "../../../play/character/creation-rolls.ts";
import { finishCreation, kitItems, stepScore } from "../../../play/character/creation.ts";
import { acquire } from "../../../play/inventory/actions.ts";
import { gameOf, libraryItems } from "../../../play/inventory/library.ts";
import { creationObstacle, mayRoll, scoreBudget, sumOf, type Novice } from "../../../rules/advancement/creation.ts";
import { originTypesIn, type OriginType } from "../../../rules/advancement/origins.ts";
import type { KitEntry, Ruleset } from "../../../rules/games/ruleset.ts";
import { mapValues } from "../../../rules/records.ts";
import { SYSTEM_ID } from "../../../settings.ts";
import { dataOf, type Click, inTurn } from "../../base/clicks.ts";
import { textField, type Field } from "../../base/fields.ts";
import { standingNotes } from "../../standing-notes.ts";
import type { CreatureSheet, SheetContext } from "./creature-sheet.ts";
import { itemRow, type ItemRow } from "./details.ts";
import { memorisedText } from "./features-view.ts";
import { bySort, itemAt } from "./item-clicks.ts";
import { skillRows, type SkillRow } from "./skills-view.ts";
import { traitFields } from "./traits-view.ts";

interface CreationView {
  traits: Field[];
  skills: SkillRow[];
  kit: string | undefined;
  kits: Record<"key" | "label" | "contents", string>[];
  [text: string]: unknown;
}

interface OriginChoices {
  type: OriginType;
  choices: (ItemRow & { uuid: string; chosen: boolean })[];
}

/** The kit that is chosen, until creation is finished. */
const KIT_PATH = `flags.${SYSTEM_ID}.kit`;

const kitTexts = new WeakMap<readonly KitEntry[], string>();

/** The steps that this game's new characters take, each beside its budget. */
export async function creationView(context: SheetContext): Promise<CreationView> {
  const novice = noviceOf(context.actor);
  const { ruleset, scores, rolled } = novice;
  const rule = ruleset.creation;
  const points = scoreBudget(novice);
  const obstacle = creationObstacle(novice);
  const advises = rule.standing === "default";
  // With no budget, any rank may be given.
  const skills = skillRows({ ...context, editing: rule.skills === 0 }).map((row) => ({
    ...row,
    use: hasTerm(ruleset, `hint.skill.${row.key}`) ? term(ruleset, `hint.skill.${row.key}`) : "",
  }));
  const spells = context.actor.items.contents.filter(({ type }) => type === "spell").toSorted(bySort);
  const traits = traitFields(context);
  const kit = storedKit(context.actor);
  const kits = Object.entries(rule.kits).map(async ([key, entries]) => ({
    key,
    label: term(ruleset, `kit.${key}`),
    contents: await kitText(ruleset, entries),
  }));
  const origins = await Promise.all(originTypesIn(ruleset).map((type) => originChoices(context.actor, type)));
  const offered = origins.filter(({ choices }) => choices.length > 0);
  const { languages } = novice;
  const steps = [
    "scores",
    ...offered.map(({ type }) => type),
    traits.length > 0 && "traits",
    languages && "languages",
    skills.length > 0 && "skills",
    (spells.length > 0 || hasSpellsToChoose(ruleset)) && "spells",
    kits.length > 0 && "kit",
  ].filter(Boolean);
  const isOutOfRange = scores.some((score) => score < rule.scores.min || score > rule.scores.max);
  return {
    titles: Object.fromEntries(steps.map((step, index) => [step, `${index + 1}. ${t(`Creation.${step}`)}`])) as object,
    points: points && budget(points.spent, points.allowed),
    pointsHint: scoresHint(novice),
    outOfRange: advises && isOutOfRange && t("Creation.outOfRange", { ...rule.scores }),
    roll:
      mayRoll(novice) &&
      t(rolled.length > 0 ? "Creation.rollAgain" : "Creation.roll", {
        dice: `${rule.rolling?.count}d${rule.rolling?.faces}`,
        keep: rule.rolling?.keep ?? 0,
      }),
    mayForget: rolled.length > 0 && game.user.isGM,
    origins: offered,
    languages: languages && {
      ...budget(languages.spent, languages.allowed),
      field: textField("system.origin.languages", t("Origin.languagesHint"), context.actor.system.origin.languages),
    },
    traits,
    trained: rule.trained !== undefined && budget(novice.trained, rule.trained),
    ranks:
      rule.skills > 0 && budget(sumOf(Object.values(context.actor.system.skills).map(({ rank }) => rank)), rule.skills),
    skills,
    spells: spells.map((item) => itemRow(item, ruleset)),
    memorised: memorisedText(context.actor),
    kit,
    kitHint: t("Creation.kitHint", { money: rule.money }),
    kits: [...(await Promise.all(kits)), { key: "", label: t("Creation.noKit"), contents: "" }],
    obstacle: obstacle && t(`Refusal.creation.${obstacle}`),
    notes: [
      ...standingNotes(ruleset, "creation", points ? rule.standing : undefined),
      ...(advises && points ? [t("Creation.free")] : []),
    ].join(" "),
  };
}

/** The ancestries or classes that this user may see, and the actor's own if it is none of those. */
async function originChoices(actor: PlayableActor, type: OriginType): Promise<OriginChoices> {
  const held = originsOf(actor).find((item) => item.type === type);
  const library: Item.Implementation[] = await libraryItems(type, actor.system.creature.ruleset);
  const original = library.find(({ name }) => name === held?.name);
  const choices = [...library, ...(held && !original ? [held] : [])].map((item) => ({
    ...itemRow(item, actor.system.creature.ruleset),
    uuid: item.uuid,
    chosen: item === (original ?? held),
  }));
  return { type, choices };
}

/** Compendia are asked by their index, so that drawing the sheet loads none of their spells. */
function hasSpellsToChoose({ id }: Ruleset): boolean {
  const packs = game.packs.filter(
    (pack) => pack.documentName === "Item" && pack.visible && (gameOf(pack.metadata) ?? id) === id,
  );
  return (
    game.items.some(({ type, visible }) => type === "spell" && visible) ||
    packs.some(({ index }) => index.some((entry) => "type" in entry && entry.type === "spell"))
  );
}

function scoresHint({ ruleset, rolled }: Novice): string {
  const { points, scores, pointBuy, rolling } = ruleset.creation;
  if (rolled.length > 0) return t("Creation.assignHint", { totals: rolled.join(", "), sum: sumOf(rolled) });
  if (pointBuy?.allowed) return t("Creation.buyHint", { xp: pointBuy.xp, initial: ruleset.scores.initial });
  if (rolling?.allowed) return t("Refusal.creation.mustRoll");
  return points === undefined ? t("Creation.enterHint") : t("Creation.pointsHint", { points, ...scores });
}

function budget(spent: number, allowed: number): { text: string; state: string } {
  if (spent === allowed) return { text: t("Creation.met", { allowed }), state: "met" };
  const state = spent < allowed ? "under" : "over";
  return { text: t(`Creation.${state}`, { count: Math.abs(allowed - spent), allowed }), state };
}

/** Remembered, since reading the compendium is a trip to the server. */
async function kitText(ruleset: Ruleset, entries: readonly KitEntry[]): Promise<string> {
  let text = kitTexts.get(entries);
  if (text === undefined) {
    const items = await kitItems(ruleset, entries);
    const names = entries.map(({ quantity }, index) => `${items[index]?.name}${quantity ? ` ×${quantity}` : ""}`);
    kitTexts.set(entries, (text = names.join(", ")));
  }
  return text;
}

function storedKit(actor: PlayableActor): string | undefined {
  const keys = Object.keys(actor.system.creature.ruleset.creation.kits);
  const chosen: unknown = foundry.utils.getProperty(actor._source, KIT_PATH);
  return ["", ...keys].find((key) => key === chosen) ?? keys[0];
}

/** The kit that was clicked last, until that choice has been saved. */
const clickedKits = new WeakMap<CreatureSheet, { kit: string }>();

const CHOICES: Record<string, Click<CreatureSheet>> = {
  async stepScore(sheet, control) {
    await stepScore(requirePlayable(sheet.document), dataOf(control, "attribute"), Number(control.dataset.step));
  },
  toggleSkill(sheet, control) {
    const key = dataOf(control, "skill");
    return sheet.saveField(`system.skills.${key}.rank`, sheet.creature.system.skills[key]?.rank ? 0 : 1);
  },
  /** A click on the one that is chosen takes it away. */
  async chooseOrigin({ document: actor }, control) {
    const [type, uuid] = [dataOf(control, "type") as OriginType, dataOf(control, "uuid")];
    // The sheet may not have been drawn again since an earlier click.
    const { choices } = await originChoices(requirePlayable(actor), type);
    const held = originsOf(actor).find((item) => item.type === type);
    if (choices.some((choice) => choice.chosen && choice.uuid === uuid)) await held?.delete();
    else await acquire({ uuid }, actor);
  },
  forgetSpell: (sheet, control) => itemAt(sheet, control)?.delete(),
  rollScores: (sheet) => rollScores(sheet.document),
  forgetRolls: (sheet) => sheet.document.update({ system: { rolled: [] } }),
};

/** Each click waits for the earlier ones, so that on a slow line Finish takes the character as it was chosen. */
export const CREATION_CLICKS: Record<string, Click<CreatureSheet>> = {
  ...mapValues(
    CHOICES,
    (click): Click<CreatureSheet> =>
      (sheet, ...rest) =>
        inTurn(sheet.id, () => click(sheet, ...rest)),
  ),
  async chooseKit(sheet, control) {
    const clicked = { kit: dataOf(control, "kit") };
    clickedKits.set(sheet, clicked);
    try {
      await inTurn(sheet.id, () => sheet.saveField(KIT_PATH, clicked.kit));
    } finally {
      if (clickedKits.get(sheet) === clicked) clickedKits.delete(sheet);
    }
  },
  finishCreation(sheet) {
    const kit = clickedKits.get(sheet)?.kit ?? storedKit(requirePlayable(sheet.document));
    return inTurn(sheet.id, () => finishCreation(sheet.document, kit));
  },
};
