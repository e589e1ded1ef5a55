import { t } from "../../i18n.ts";
import { differencesBetween, type Difference } from "../../rules/book/compare.ts";
import { contentOf } from "../../rules/book/fingerprint.ts";
import { withAdditions } from "../../rules/house-rules/additions.ts";
import { isRecord } from "../../rules/records.ts";
import { shippedGame } from "../house-rules/edit.ts";
import { wordingOf } from "../house-rules/labels.ts";
import { respell } from "./html.ts";
import type { Planned, PlannedEntry } from "./plan.ts";
import { portable } from "./portable.ts";
import type { Book } from "./read.ts";

const SHOWN_DIFFERENCES = 6;
const SHOWN_LENGTH = 40;

/** Fields that are named as a whole, whichever part of them differs. */
const WHOLE_FIELD = /^(name|img|effects|items|flags|prototypeToken|system\.(abilities|features|contents))\b/;

export function nameOf(planned: Planned, { houseRules }: Book): string {
  if (planned.kind === "entry") return planned.data.name;
  const { game, path, value } = planned;
  if (isRecord(value) && typeof value.name === "string") return value.name;
  return wordingOf(withAdditions(shippedGame(game), houseRules[game] ?? {}), path)?.title ?? path;
}

/** What it is and where it goes. */
export function kindOf(planned: Planned): string {
  if (planned.kind === "rule") return t("Book.ruleOf", { game: t(`Games.${planned.game}.name`) });
  const { section, data, hasNamesake } = planned;
  const type = game.i18n.localize(`TYPES.${section.type}.${data.type}`);
  const folder = section.folders.find(({ _id }) => _id === data.folder);
  const notes = [hasNamesake && t("Book.namesake"), arrivesHidden(planned) && t("Finder.hidden")];
  return [type, section.compendium?.label, folder?.name, ...notes].filter(Boolean).join(" · ");
}

/** An item that its author made by hand is hidden unless they said otherwise, so no player could learn or buy it. */
function arrivesHidden({ state, section, data: { ownership } }: PlannedEntry): boolean {
  const isShown = isRecord(ownership) && Number(ownership.default) > 0;
  return state === "new" && section.type === "Item" && !section.compendium && !isShown;
}

/** What taking it would change, such as `Price: 7 → 70`. */
export function changesOf(planned: Planned): string {
  if (planned.state === "same" || planned.state === "blocked") return "";
  if (planned.kind === "rule") {
    const values = planned.state === "new" ? [planned.value] : [planned.existing, planned.value];
    return values.every(isShort) ? values.join(" → ") : "";
  }
  const texts = [...new Set(differencesIn(planned).map(differenceText))];
  return [...texts.slice(0, SHOWN_DIFFERENCES), ...(texts.length > SHOWN_DIFFERENCES ? ["…"] : [])].join(", ");
}

function differencesIn({ existing, data }: PlannedEntry): Difference[] {
  return existing ? differencesBetween(contentOf(portable(existing), respell), contentOf(data, respell)) : [];
}

function differenceText({ path, before, after }: Difference): string {
  const whole = WHOLE_FIELD.exec(path)?.[1];
  if (whole === "system.abilities") {
    const figures = figuresChanged(before, after).slice(0, SHOWN_DIFFERENCES).join(", ");
    if (figures) return `${t("Book.field.abilities")}: ${figures}`;
  }
  if (whole && whole !== "name") return t(`Book.field.${whole.replace("system.", "")}`);
  const field = path.replace(/^system\./, "");
  if (/^(description|biography|publicNotes)$/.test(field)) return t("Book.field.description");
  const key = `REALMSPIRE.Item.FIELDS.${field}.label`;
  const spelled = field.replace(/^(attributes|pools|skills|overrides)\.|\.score$/g, "").replaceAll(".", " ");
  const label = whole ? t("Book.field.name") : game.i18n.has(key) ? game.i18n.localize(key) : spelled;
  return isShort(before) && isShort(after) ? `${label}: ${before} → ${after}` : label;
}

/** The numbers and formulas that differ between two lists of one shape, such as `2d6 → 2d8`. */
function figuresChanged(before: unknown, after: unknown): string[] {
  if (!Array.isArray(before) || !Array.isArray(after))
    return isFigure(before) && isFigure(after) ? [`${before} → ${after}`] : [];
  if (before.length !== after.length) return [];
  return before.flatMap((each, index) =>
    differencesBetween(each, after[index]).flatMap((inner) =>
      inner.path === "id" ? [] : figuresChanged(inner.before, inner.after),
    ),
  );
}

function isFigure(value: unknown): value is string | number {
  return isShort(value) && /\d/.test(`${value}`);
}

function isShort(value: unknown): value is string | number {
  return typeof value === "number" || (typeof value === "string" && value !== "" && value.length <= SHOWN_LENGTH);
}
