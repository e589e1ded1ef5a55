import { newRollState, type Side } from "../../../data/card/roll-card.ts";
import type { ItemUse, UseState } from "../../../data/card/use-card-data.ts";
import type { PlayableActor } from "../../../data/types.ts";
import { readDice } from "../../../rules/text/dice.ts";
import { worldRuleset } from "../../../settings.ts";
import { applyRows, recipientsOf } from "../../cards/apply.ts";
import { requireRollCard } from "../../cards/roll-cards.ts";
import { NO_TEST, sideFor } from "../../cards/sides.ts";
import { Refusal } from "../../commands/refusal.ts";
import type { CommandContext } from "../../commands/relay.ts";
import { addTarget } from "./handler.ts";

interface Outline extends Omit<ItemUse, "thrown"> {
  readonly title: string;
  readonly source: PlayableActor | null;
  readonly seenBy: Side["seenBy"];
  readonly targets: readonly PlayableActor[];
}

/** A card of damage or healing before any die is thrown. */
export function newWorking({ title, source, seenBy, targets, ...working }: Outline): UseState {
  const formula = working.kind === "none" ? "" : readDice(working.formula);
  if (formula === null) throw new Refusal("notDice", { label: title });
  const state: UseState = {
    ...newRollState((source ?? targets[0])?.system.ruleset ?? worldRuleset().id, title),
    sides: [{ ...sideFor(source), choice: NO_TEST, seenBy }],
    working: { ...working, formula, thrown: null },
    key: "",
  };
  for (const target of targets) addTarget(state, target);
  if (targets.length === 0) state.rows.push({ by: 0, against: null });
  return state;
}

/** Applies a new card to those of its targets that the sender owns. Call it from the intent that made the card. */
export async function applyAtOnce(id: string, request: CommandContext): Promise<void> {
  const card = requireRollCard(game.messages.get(id));
  const blows = card.system.rows.flatMap((_, row) =>
    recipientsOf(card, row, request.sender).map(({ uuid }) => ({ row, actor: uuid })),
  );
  await applyRows(card, blows, request);
}
