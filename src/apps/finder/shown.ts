import { changesOf } from "../../compat/effect-changes.ts";
import { knownItem, listedName } from "../../data/item/disguise.ts";
import { heldAbilities } from "../../data/item/held-abilities.ts";
import type { PlayableActor } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import type { Ability } from "../../rules/abilities/ability.ts";
import { labelOf } from "../../rules/abilities/choices.ts";
import type { EffectChange } from "../../rules/creature/effects.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { numeral } from "../../rules/text/numerals.ts";
import { sentencesOf } from "../abilities/item-text.ts";
import { abilityWords } from "../abilities/words.ts";
import { describeChange } from "../sheets/effect/change-text.ts";
import { itemSummary } from "../sheets/item/item-summary.ts";

/** What this user is shown of an item or an NPC. The finder lists, searches and filters nothing else. */
export interface Shown {
  readonly name: string;
  readonly img: string | null;
  /** Its figures in one line. */
  readonly summary: string;
  /** Stored HTML, which may have secret passages. Only an owner may read those. */
  readonly description: string;
  /** What it does, as plain text. */
  readonly sentences: readonly string[];
}

export interface ShownItem extends Shown {
  /** The price of one piece. Null for what cannot be bought with money. */
  readonly price: number | null;
  readonly abilities: readonly Ability[];
  readonly changes: readonly EffectChange[];
}

/** The one place where the finder reads an item's name, picture, text and price, and what it does. */
export function shownItem(subject: Item.Implementation, ruleset: Ruleset): ShownItem {
  const item = knownItem(subject);
  const effects = item.effects
    .filter(({ disabled }) => !disabled)
    .map((effect) => ({ name: effect.name, changes: changesOf(effect) }));
  const changeText = (change: EffectChange): string =>
    `${labelOf("effects", change.key, abilityWords(ruleset))} ${describeChange(ruleset, change, null)}`.trim();
  return {
    name: listedName(item),
    img: item.img,
    summary: itemSummary(item, ruleset),
    // A module's type of item may have no description.
    description: (item.system as { description?: string }).description ?? "",
    price: item.isPhysical() ? item.system.price : null,
    sentences: [
      ...sentencesOf(item, ruleset),
      ...effects
        .filter(({ changes }) => changes.length > 0)
        .map(({ name, changes }) => t("Finder.effect", { name, changes: changes.map(changeText).join(", ") })),
    ],
    abilities: heldAbilities(item).map(({ ability }) => ability),
    changes: effects.flatMap(({ changes }) => changes),
  };
}

export interface ShownNpc extends Shown {
  readonly rank: number | null;
  readonly skills: readonly string[];
  readonly items: readonly ShownItem[];
}

/** A user with limited permission is shown what the NPC's sheet would show them: its name, picture and public notes. */
export function shownNpc(actor: PlayableActor): ShownNpc {
  const { name, img, system } = actor;
  if (actor.limited)
    return {
      name,
      img,
      summary: "",
      description: system.publicNotes,
      sentences: [],
      rank: null,
      skills: [],
      items: [],
    };

  const { ruleset } = system.creature;
  const hasLevel = ruleset.npcs?.rankIs === "level";
  const rank = (hasLevel ? system.creature.level : ruleset.npcs?.rankIs === "powerRank" && system.powerRank) || null;
  const rankText = rank && (hasLevel ? `${t("Npc.level")} ${rank}` : t("Npc.ofPowerRank", { rank: numeral(rank) }));
  const health = system.pools.health && `${term(ruleset, "pool.health")} ${system.pools.health.max}`;
  const scores = Object.keys(ruleset.attributes).map(
    (key) => `${term(ruleset, `attribute.${key}`)} ${system.attributes[key]?.score}`,
  );
  const skills = Object.entries(system.skills).flatMap(([key, skill]) =>
    skill.rank > 0 || skill.fixed !== undefined ? [system.skillLabel(key)] : [],
  );
  const items = actor.items.contents.map((item) => shownItem(item, ruleset));
  return {
    name,
    img,
    summary: [rankText, health].filter(Boolean).join(" · "),
    description: system.biography + system.publicNotes,
    sentences: [
      scores.join(", "),
      skills.join(", "),
      ...items.map((item) => [item.name, item.summary, item.sentences.join(" ")].filter(Boolean).join(" · ")),
    ].filter(Boolean),
    rank,
    skills,
    items,
  };
}
