import type { PlayableActor } from "../../../data/types.ts";
import { t, term } from "../../../i18n.ts";
import { balanceOf } from "../../../rules/advancement/advancement.ts";
import { ORIGIN_TYPES } from "../../../rules/advancement/origins.ts";
import type { Creature } from "../../../rules/creature/creature.ts";
import { numeral } from "../../../rules/text/numerals.ts";
import { nameField, type Field } from "../../base/fields.ts";
import { stateLabel, valueName } from "../../words.ts";
import { conditionNote } from "./condition-notes.ts";
import type { SheetContext } from "./creature-sheet.ts";
import { influenceText } from "./influence-text.ts";

interface HeaderView {
  name: Field;
  origin: string;
  states: Record<"key" | "label" | "explain", string>[];
}

export function headerView({ actor }: SheetContext): HeaderView {
  const { creature, origin } = actor.system;
  const { ruleset } = creature;
  const { size } = creature.state;
  return {
    name: nameField(actor),
    origin: [
      ...ORIGIN_TYPES.map((type) => actor.items.find((item) => item.type === type)?.name),
      origin.realm,
      size && t("Traits.ofSize", { size: term(ruleset, `size.${size}`) }),
      levelText(creature, actor.type === "character"),
      powerRankText(actor),
    ]
      .filter(Boolean)
      .join(" · "),
    states: creature.sources
      .filter(({ id }) => !id.startsWith("armor."))
      .map((source) => ({
        key: `state.${source.id}`,
        label: stateLabel(creature, source.id),
        explain: [conditionNote(actor, source.id.replace("condition.", "")), influenceText(ruleset, source)]
          .filter(Boolean)
          .join("\n"),
      })),
  };
}

/** The name of a level, such as Hero, is for characters. */
function levelText({ ruleset, level }: Creature, isNamed: boolean): string {
  return ruleset.levels
    ? [t("Traits.ofLevel", { level }), isNamed && valueName(ruleset, "level", level)].filter(Boolean).join(" ")
    : "";
}

function powerRankText({ type, system }: PlayableActor): string {
  const rule = system.creature.ruleset.advancement;
  if (type === "npc" && system.creature.ruleset.npcs?.rankIs !== "powerRank") return "";
  const rank = type === "character" ? rule && balanceOf({ rule, ledger: system.ledger }).powerRank : system.powerRank;
  return rank ? t("Npc.ofPowerRank", { rank: numeral(rank) }) : "";
}
