import type { Visibility } from "../../compat/visibility.ts";
import { abilityName, isGmsNpc } from "../../data/actor/actor-abilities.ts";
import { heldAbilities } from "../../data/item/item-abilities.ts";
import type { PlayableActor } from "../../data/types.ts";
import { throwDamage } from "../../dice/damage-roll.ts";
import { t } from "../../i18n.ts";
import { RECHARGE_DICE, rechargesDue, usesKey } from "../../rules/abilities/costs.ts";
import { offersIn, type Offer } from "../../rules/abilities/offers.ts";
import { take } from "../../rules/abilities/taking.ts";
import { activationOf } from "../abilities/activations.ts";
import { payFor } from "../abilities/costs.ts";
import { situationOf, userIn } from "../abilities/situations.ts";
import { postUse } from "../cards/consequences.ts";
import { rollSide } from "../cards/roll-side.ts";
import { ownersOf, viewersFor } from "../cards/sides.ts";
import type { Transaction } from "../changes/transaction.ts";

/** Each ability that acts by itself gets a card, and one more card offers those that have to be chosen. */
export async function actOnTurn(
  transaction: Transaction,
  actor: PlayableActor,
  turn: { when: "turnStart" | "turnEnd"; round: number },
  visibility: Visibility,
): Promise<void> {
  const start = situationOf(actor, turn.when);
  if (turn.when === "turnStart") await rollRecharges(transaction, actor);
  for (const offer of take(userIn(transaction, actor), start).offers)
    await postTurnAbility(transaction, actor, offer, visibility);
  if (offersIn(userIn(transaction, actor), start).every(({ automatic }) => automatic)) return;
  const activation = { key: "", name: t(`Ability.turn.${turn.when}`), results: [], turn: { ...turn, taken: [] } };
  await postUse(transaction, {
    activation,
    source: actor,
    targets: [],
    seenBy: null,
    audience: { whisper: ownersOf(actor), blind: false },
  });
}

export function postTurnAbility(
  transaction: Transaction,
  actor: PlayableActor,
  offer: Offer,
  visibility: Visibility,
): Promise<string> {
  const { test } = offer.held.ability;
  const seenBy = viewersFor(visibility, transaction.sender);
  return postUse(transaction, {
    activation: activationOf(actor, offer),
    source: actor,
    targets: [actor],
    seenBy,
    isUnasked: true,
    async begin(draft) {
      if (test) await rollSide(draft, 0, { skill: test.skill }, seenBy);
      payFor(draft, 0, actor, offer);
    },
    appliesAtOnce: () => true,
  });
}

/** Only an NPC's GM is told what it has got back. */
async function rollRecharges(transaction: Transaction, actor: PlayableActor): Promise<void> {
  for (const { held, on } of rechargesDue(actor.items.contents.flatMap(heldAbilities))) {
    const name = abilityName(actor.system.creature.ruleset, held);
    await postUse(transaction, {
      activation: { key: held.key, name, results: [] },
      source: actor,
      targets: [actor],
      seenBy: null,
      ...(isGmsNpc(actor) && { audience: { whisper: ownersOf(actor), blind: false } }),
      async begin(draft) {
        const { thrown } = await throwDamage(RECHARGE_DICE, { kind: "heal", bonus: 0 }, draft.thrower([]));
        const isBack = thrown.sum >= on;
        draft.state.activation.notes = [t(`Ability.recharge.${isBack ? "back" : "spent"}`, { face: thrown.sum, on })];
        if (isBack) draft.charge(0, actor, { kind: "shift", refreshes: [usesKey(held)] });
      },
    });
  }
}
