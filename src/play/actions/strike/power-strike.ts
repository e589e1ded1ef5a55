import * as v from "valibot";
import { actorAt } from "../../../data/card/card-actors.ts";
import { isSideOpen, sidesOf } from "../../../data/card/roll-card.ts";
import { resultOf, type Attack, type StrikeState } from "../../../data/card/strike-card-data.ts";
import type { Card, PlayableActor } from "../../../data/types.ts";
import { paying, paymentFor, type Payment } from "../../../rules/creature/payment.ts";
import { requireCard, type Draft } from "../../cards/draft.ts";
import { playOn } from "../../cards/roll-cards.ts";
import { ownActor, seesRow } from "../../cards/sides.ts";
import { requirePayment } from "../../changes/payment.ts";
import { command } from "../../commands/command.ts";
import { withHooks } from "../../commands/hooks.ts";
import { readOptions } from "../../commands/options.ts";
import { idOf, Refusal, requirePlayable } from "../../commands/refusal.ts";
import { combatRule } from "./weapons.ts";

/** What a Power Strike would cost, if the user may add one. It stays on offer to one who cannot see that it missed. */
export function powerStrikeOn(card: Card<"strike">, row: number, user: User.Implementation): Payment | null {
  const { system } = card;
  const attack = system.rows[row];
  if (!attack || attack.ranged || attack.powerDice || !isSideOpen(system, attack.by)) return null;
  if (seesRow(system, attack, user) && resultOf(system, attack) === "miss") return null;
  const [side, target] = sidesOf(system, attack);
  if (target && !actorAt(target.actor)) return null;
  const attacker = ownActor(card, side?.actor, user)?.system;
  const rule = attacker?.creature.ruleset.combat?.powerStrike;
  if (!rule || attacker.gameSession !== side?.gameSession) return null;
  return paymentFor(attacker.asPayer(attacker.creature), rule.pool, rule.cost);
}

const PowerOptions = v.object({ row: v.optional(v.number(), 0) });

const sendPower = command(
  "powerStrike",
  v.object({ card: v.string(), row: v.number() }),
  ({ card: id, row }, transaction) => {
    const card = requireCard(id, "strike");
    return playOn<StrikeState>(transaction, card, (draft) => {
      const attack = draft.state.rows[row];
      if (!attack || !powerStrikeOn(card, row, transaction.sender)) throw new Refusal("noPowerStrike");
      addPowerStrike(
        draft,
        attack,
        requirePlayable(draft.actor(draft.state.sides[attack.by]?.actor), transaction.sender),
      );
    });
  },
);

/** Adds a Power Strike to an attack that has been rolled, before or after its damage. */
export async function powerStrike(
  message: ChatMessage.Implementation,
  options: v.InferInput<typeof PowerOptions> = {},
): Promise<Card<"strike">> {
  const card = requireCard(message, "strike");
  const { row } = readOptions(PowerOptions, options);
  const actor = requirePlayable(actorAt(card.system.sides[card.system.rows[row]?.by ?? -1]?.actor ?? ""));
  return withHooks("powerStrike", actor, { message: card, row }, async () => {
    await sendPower({ card: idOf(card), row });
    return card;
  });
}

export function addPowerStrike(draft: Draft<StrikeState>, attack: Attack, actor: PlayableActor): void {
  const rule = combatRule(actor).powerStrike;
  if (!rule || attack.ranged) throw new Refusal("noPowerStrike");
  const payment = requirePayment(actor, rule.pool, rule.cost, false, draft.transaction.creature(actor));
  draft.charge(attack.by, actor, paying(payment));
  attack.powerDice = rule.dice;
}
