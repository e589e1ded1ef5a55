import { t } from "../../i18n.ts";
import { additionAt, isRemoved, PLAIN_ICON } from "../../rules/house-rules/additions.ts";
import { rulesIn } from "../../rules/house-rules/book.ts";
import { faultOf } from "../../rules/creature/fault.ts";
import { overlay } from "../../rules/house-rules/overlay.ts";
import { Refusal } from "../../rules/refusal.ts";
import { storedHouseRules } from "../../settings.ts";
import { causeOf } from "./causes.ts";
import type { Cells } from "./cells.ts";
import { withChanges } from "./edit.ts";
import { editorFor } from "./editors.ts";
import { exampleOf, sampleFor, type Sample } from "./examples.ts";
import type { Entry } from "./listing.ts";
import { vet } from "./vet.ts";

/** What is in a rule's controls and not saved. */
export interface Draft {
  readonly lines: Cells[];
  /** Whether the GM has asked to save it. Until then a fault is only something half typed. */
  readonly submitted: boolean;
  /** Why a sound rule was not saved. */
  readonly failure?: string;
}

export type Trial = { readonly value: unknown; readonly sample: Sample } | { readonly problem: string };

/** What saving a draft would come to. */
export function tryOut(entry: Entry, { lines }: Draft, sample: Sample): Trial {
  const { game, equipment, creature } = sample;
  let value: unknown;
  const fault = faultOf(entry.path, () => (value = editorFor(entry, sample).read(lines)));
  if (fault) return { problem: causeOf(game, fault) };
  try {
    const before = rulesIn(storedHouseRules(), game.id);
    const rules = vet(game, before, withChanges(before, { [entry.path]: value }), equipment);
    const ruleset = overlay(game, rules);
    return {
      value: rules[entry.path] ?? entry.shipped,
      sample: sampleFor({ game, ruleset, equipment }, creature.state),
    };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { rule, cause } = error.blanks;
    return { problem: rule === entry.title ? `${cause}` : error.message };
  }
}

export function ruleView(entry: Entry, draft: Draft | undefined, sample: Sample): object {
  const { path, label, title, slot, standing, changed } = entry;
  const editor = editorFor(entry, sample);
  const lines = draft?.lines ?? editor.write(entry.value as never);
  const trial = draft ? tryOut(entry, draft, sample) : { value: entry.value, sample };
  const shippedStanding = standing ? t(`HouseRules.standing.${standing}`) : "";
  return {
    path,
    label,
    title,
    kind: slot.kind,
    lines: lines.map((cells, index) => ({
      index,
      columns: editor.columns(cells).map((column) => ({
        ...column,
        label: [title, column.label, editor.blank && index + 1].filter(Boolean).join(", "),
      })),
      remove: editor.blank && t("HouseRules.removeLine", { title, line: index + 1 }),
    })),
    add: editor.blank && t("Common.addTo", { name: title }),
    icon: slot.kind === "added" && additionAt(path)?.kind === "condition" && (lines[0]?.icon ?? PLAIN_ICON),
    abilities: slot.kind === "abilities" && path !== "commonActions" && t("HouseRules.editAbilities", { title }),
    removable: (slot.kind === "skill" || slot.kind === "added") && {
      removed: lines[0]?.removed,
      label: t(`HouseRules.${lines[0]?.removed ? "restore" : "remove"}`, { title }),
    },
    standing: changed ? "house" : standing,
    standingLabel: changed ? t("HouseRules.standing.house") : shippedStanding,
    explain: changed ? replaced(entry, sample, shippedStanding) : t(`HouseRules.standingHint.${standing}`),
    reset: t(slot.kind === "added" ? "HouseRules.erase" : "HouseRules.reset", { title }),
    // Resetting an addition deletes it for good, so it must have been removed first.
    resettable: slot.kind === "added" ? isRemoved(entry.value) : changed || draft !== undefined,
    refused: ("problem" in trial && draft?.submitted) || draft?.failure !== undefined,
    note: "problem" in trial ? trial.problem : (draft?.failure ?? exampleOf(entry, trial.value, trial.sample)),
  };
}

function replaced(entry: Entry, sample: Sample, standing: string): string {
  if (!standing) return t("HouseRules.added");
  const { game, creature } = sample;
  const example = exampleOf(entry, entry.shipped, sampleFor({ ...sample, ruleset: game }, creature.state));
  return t("HouseRules.replaces", { standing, example: example || t("Common.none") });
}
