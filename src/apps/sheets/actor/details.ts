import { rulesetAround } from "../../../data/bearer.ts";
import { audienceFor } from "../../../compat/visibility.ts";
import { knownItem, listedName } from "../../../data/item/disguise.ts";
import { hasTerm, t, term } from "../../../i18n.ts";
import { requireSaved } from "../../../play/base/checks.ts";
import type { Ruleset } from "../../../rules/games/ruleset.ts";
import { own } from "../../../rules/records.ts";
import { Refusal } from "../../../rules/refusal.ts";
import { problemText } from "../../abilities/problem-lines.ts";
import { sentencesOf } from "../../abilities/item-text.ts";
import { parseRichText, plainTextOf } from "../../base/plain-text.ts";
import { richTextView } from "../../base/rich-text.ts";
import { sourceLabel } from "../../words.ts";
import { itemSummary } from "../item/item-summary.ts";
import { influenceText } from "./influence-text.ts";

/** What a row shows when it is opened in place. */
interface DetailsView {
  title: string;
  /** Plain text that anyone may be shown. */
  lines: string[];
  /** What its abilities do. */
  sentences?: string[];
  item?: { id: string | null; html: string };
}

export interface ItemRow extends Record<"name" | "summary" | "explain", string> {
  id: string | null;
  img: string | null;
  problem?: string;
}

const EXCERPT_LENGTH = 280;

/** Parsing each description at every redraw would slow a long list. */
const excerpts = new WeakMap<Item.Implementation, { description: string; excerpt: string }>();

export function itemRow(item: Item.Implementation, ruleset: Ruleset): ItemRow {
  const { id, img } = item;
  return {
    id,
    name: listedName(item),
    img,
    summary: itemSummary(item, ruleset),
    explain: explanationOf(item, ruleset),
    problem: problemText(item, ruleset),
  };
}

/** What an item does and the start of its description, for a tooltip. */
export function explanationOf(item: Item.Implementation, ruleset: Ruleset): string {
  return [...sentencesOf(item, ruleset), excerptOf(item)].filter(Boolean).join("\n");
}

/** By each row's `data-key`: an item's id, a skill's key, or `state.` and the id of a condition or of a level of Fatigue. */
export async function detailsViews(
  actor: Actor.Implementation,
  keys: Iterable<string>,
): Promise<Record<string, DetailsView>> {
  // Foundry lets a template read inherited properties, and a skill's key could be "constructor".
  const views = Object.create(null) as Record<string, DetailsView>;
  for (const key of actor.limited ? [] : keys) {
    const view = describe(actor, key);
    const item = actor.items.get(key);
    const text = item && (await richTextView(item, { name: "system.description", label: "", editable: false }));
    if (view) views[key] = { ...view, ...(text && { item: { id: key, html: text.html } }) };
  }
  return views;
}

/** The user is the speaker, since the actor's name may be a secret. Foundry enriches the text for each reader. */
export async function sendToChat(actor: Actor.Implementation, key: string): Promise<void> {
  const view = describe(actor, key, null);
  if (!view) throw new Refusal("noItem");
  const { escapeHTML } = foundry.utils;
  const item = actor.items.get(key);
  const content = [
    `<h3>${escapeHTML(view.title)}</h3>`,
    ...[...view.lines, ...(view.sentences ?? [])].map((line) => `<p>${escapeHTML(line)}</p>`),
    item ? parseRichText(descriptionOf(item)).innerHTML : "",
  ].join("");
  requireSaved(
    await ChatMessage.implementation.create({ content, speaker: { alias: game.user.name }, ...audienceFor() }),
  );
}

/** The start of an item's description as plain text, for a tooltip. */
function excerptOf(item: Item.Implementation): string {
  const description = descriptionOf(item);
  if (!description) return "";
  const known = excerpts.get(item);
  const excerpt = known?.description === description ? known.excerpt : shorten(plainTextOf(description));
  excerpts.set(item, { description, excerpt });
  return excerpt;
}

function shorten(text: string): string {
  return text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH).replace(/\s\S*$/, "")}…` : text;
}

function descriptionOf(item: Item.Implementation): string {
  return (item.system as { description?: string }).description ?? "";
}

/** With no reader, it says only what everyone may know. */
function describe(
  actor: Actor.Implementation,
  key: string,
  reader: User.Implementation | null = game.user,
): DetailsView | null {
  const held = actor.items.get(key);
  if (held) {
    const item = knownItem(held, reader);
    const around = rulesetAround(item);
    return {
      title: item.name,
      lines: [itemSummary(item, around)].filter(Boolean),
      sentences: sentencesOf(item, around),
    };
  }
  if (!actor.isPlayable()) return null;
  const { ruleset, sources } = actor.system.creature;
  const skill = own(actor.system.skills, key);
  if (skill) {
    const names = skill.attributes.map((attribute) => term(ruleset, `attribute.${attribute}`));
    const attributes = new Intl.ListFormat(game.i18n.lang, { type: "disjunction" }).format(names);
    const hint = hasTerm(ruleset, `hint.skill.${key}`) ? term(ruleset, `hint.skill.${key}`) : "";
    const lines = [hint, t("Skills.governedBy", { attributes }), skill.note ?? ""];
    return { title: actor.system.skillLabel(key), lines: lines.filter(Boolean) };
  }
  const id = key.replace(/^state\./, "");
  const influence =
    sources.find((source) => source.id === id)?.influence ?? own(ruleset.conditions, id.replace(/^condition\./, ""));
  return influence
    ? { title: sourceLabel(ruleset, id), lines: influenceText(ruleset, { id, influence }).split("\n") }
    : null;
}
