import { term } from "../../i18n.ts";
import { LIMITS } from "../../rules/limits.ts";
import { numberField, type Field } from "../base/fields.ts";
import { part } from "../base/templates.ts";
import type { Views } from "../base/view-window.ts";
import { attributesView } from "./attributes-view.ts";
import { CreatureSheet, type Looking } from "./creature-sheet.ts";
import { headerView } from "./header-view.ts";
import { playView } from "./play-view.ts";
import { vitalsView } from "./vitals-view.ts";

/** A stat block in which everything rolls. */
export class NpcSheet extends CreatureSheet {
  static override DEFAULT_OPTIONS = { classes: ["rs-npc"], position: { width: 480, height: 620 } };

  static override PARTS = {
    ...super.PARTS,
    vitals: part("actor/npc-vitals", "base/control", "actor/pool", "actor/stats"),
  };

  protected creatureViews(looking: Looking): Views {
    return {
      header: { ...headerView(looking), img: looking.actor.img },
      vitals: vitalsView(looking),
      attributes: attributesView(looking),
      ...this.tabViews(looking, statBlockView),
    };
  }
}

function statBlockView(looking: Looking): object {
  const play = playView(looking);
  if (looking.editing) return { ...play, overrides: overrideFields(looking) };
  return {
    ...play,
    skills: play.skills.filter(({ trained }) => trained),
    untrained: play.skills.filter(({ trained }) => !trained),
  };
}

/** Each derived number can be fixed by hand; emptying its field releases it. */
function overrideFields({ actor: { system } }: Looking): Field[] {
  const { creature } = system;
  const { ruleset } = creature;
  return (["pool", "stat"] as const).flatMap((kind) =>
    Object.entries(kind === "pool" ? ruleset.pools : ruleset.stats).map(([key, { formula, least = 0 }]) =>
      numberField(
        `system.overrides.${key}`,
        term(ruleset, `${kind}.${key}`),
        system._source.overrides[key] ?? null,
        { ...LIMITS.amount, min: least },
        { optional: true, placeholder: `${creature.evaluate(formula)}` },
      ),
    ),
  );
}
