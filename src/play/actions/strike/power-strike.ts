import * as v from "valibot";
import { actorAt } from "../../../data/card/card-actors.ts";
import { isSideOpen } from "../../../data/card/roll-card.ts";
import { resultOf, type Attack, type StrikeState } from "../../../data/card/strike-card-data.ts";
import type { Card, PlayableActor } from "../../../data/types.ts";
import { paymentFor, type Payment } from "../../../rules/creature/payment.ts";
import { playOn, requireRollCard } from "../../cards/roll-cards.ts";
import { ownActor, seesRow } from "../../cards/sides.ts";
import type { Draft } from "../../changes/draft.ts";
import { requirePayment } from "../../changes/payment.ts";
import { withHooks } from "../../commands/hooks.ts";
import { Refusal, requirePlayable } from "../../commands/refusal.ts";
import { command } from "../../commands/relay.ts";
import { readOptions } from "../test/plan-test.ts";
import { combatRule } from "./weapons.ts";

/** What a Power Strike would cost, if the user may add one. It stays on offer to one who cannot see that it missed. */
export function powerStrikeOn(card: Card<"strike">, row: number, user: User.Implementation): Payment | null {
  const { system } = card;
  const attack = system.rows[row];
  if (!attack || attack.ranged || attack.powerDice || !isSideOpen(system, attack.by)) return null;
  if (seesRow(system, attack, user) && resultOf(system, attack) === "miss") return null;
  const side = system.sides[attack.by];
  const attacker = ownActor(card, side?.actor, user)?.system;
  const rule = attacker?.creature.ruleset.combat?.powerStrike;
  if (!rule || attacker.gameSession !== side?.gameSession) return null;
  return paymentFor(attacker.asPayer(attacker.creature), rule.pool, rule.cost);
}

const PowerOptions = v.object({ row: v.optional(v.number(), 0) });

const askPower = command(
  "powerStrike",
  v.object({ card: v.string(), row: v.number() }),
  ({ card: id, row }, request) => {
    const card = requireRollCard(game.messages.get(id), "strike");
    return playOn<StrikeState>(card, request, async (draft) => {
      const attack = draft.state.rows[row];
      if (!attack || !powerStrikeOn(card, row, request.sender)) throw new Refusal("noPowerStrike");
      await empower(draft, attack, requirePlayable(draft.actor(draft.state.sides[attack.by]?.actor), request.sender));
    });
  },
);

/** Adds a Power Strike to an attack that has been rolled, before or after its damage. */
export async function powerStrike(
  message: ChatMessage.Implementation,
  options: v.InferInput<typeof PowerOptions> = {},
): Promise<Card<"strike">> {
  const card = requireRollCard(message, "strike");
  const { row } = readOptions(PowerOptions, options);
  const actor = requirePlayable(actorAt(card.system.sides[card.system.rows[row]?.by ?? -1]?.actor ?? ""));
  return withHooks("powerStrike", actor, { message: card, row }, async () => {
    await askPower({ card: card.id ?? "", row });
    return card;
  });
}

export async function empower(draft: Draft<StrikeState>, attack: Attack, actor: PlayableActor): Promise<void> {
  const rule = combatRule(actor).powerStrike;
  if (!rule || attack.ranged) throw new Refusal("noPowerStrike");
  const { pool, cost } = requirePayment(actor, rule.pool, rule.cost, false);
  await draft.charge(actor, { [pool]: -cost }, { side: attack.by });
  attack.powerDice = rule.dice;
}
