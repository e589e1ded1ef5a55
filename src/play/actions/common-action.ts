import * as v from "valibot";
import { abilitiesOf } from "../../data/actor/actor-abilities.ts";
import { actorAt } from "../../data/card/card-actors.ts";
import type { Card, PlayableActor } from "../../data/types.ts";
import { term } from "../../i18n.ts";
import type { HeldAbility } from "../../rules/abilities/ability.ts";
import { isCommonAction } from "../../rules/abilities/game-abilities.ts";
import { abilityName } from "../../rules/cards/activation.ts";
import { Refusal } from "../../rules/refusal.ts";
import { fold } from "../../rules/text/fold.ts";
import { viewersFor } from "../base/audience.ts";
import { requirePlayable } from "../base/checks.ts";
import { withHooks } from "../base/hooks.ts";
import { actAfterHits, unlessFelled } from "../cards/landing.ts";
import { requireCard } from "../cards/messages.ts";
import { objectionToAbility } from "../cards/questions.ts";
import { SideUuids, uuidsOf } from "../commands/actor-options.ts";
import { command } from "../commands/command.ts";
import { Documents, readOptions, readValue } from "../commands/options.ts";
import { Aiming, landBeforeUse, playOnTargets } from "./aiming.ts";
import { ABILITY_ENTRIES } from "./use-item.ts";

const Details = v.object({ ...ABILITY_ENTRIES, targets: Documents });

export type CommonActionOptions = v.InferInput<typeof Details> & {
  readonly targets?: Actor.Implementation | readonly Actor.Implementation[] | undefined;
};

/** An action that everyone has, or a condition's button, by its key, its id or its name. */
export function requireCommonAction(actor: PlayableActor, wanted: unknown): HeldAbility {
  const { ruleset } = actor.system.creature;
  const all = abilitiesOf(actor).filter((held) => isCommonAction(ruleset, held));
  const nameOf = (held: HeldAbility): string => abilityName({ term }, ruleset, held);
  const text = readValue(v.string(), wanted);
  const found =
    all.find(({ key, ability }) => key === text || ability.id === text) ??
    all.find((held) => fold(nameOf(held)) === fold(text));
  if (!found) throw new Refusal("unknownAction", { key: text.slice(0, 80), known: all.map(nameOf).join(", ") || "–" });
  return found;
}

const sendAction = command(
  "useCommonAction",
  v.object({ ...ABILITY_ENTRIES, actor: v.string(), key: v.string(), targets: SideUuids, aiming: v.optional(Aiming) }),
  async (
    { actor: uuid, key, targets, aiming, points, discount, burn, shown, anyway, visibility, ...terms },
    transaction,
  ) => {
    const { world, sender, context } = transaction;
    const actor = requirePlayable(actorAt(uuid), sender);
    const held = requireCommonAction(actor, key);
    const objection = anyway ? null : objectionToAbility(actor, held, targets);
    const seenBy = viewersFor(visibility, sender);
    const order = { user: world.of(actor), held, points, discount, burn, terms, seenBy, objection };
    return actAfterHits(transaction, [actor], () =>
      playOnTargets(world, order, { targets, aiming, shown, chosen: context.tokens }),
    );
  },
);

/** Takes an action that everyone has, such as Dash, or one that a condition gives. A dialog may have aimed its area. */
export async function useCommonAction(
  subject: Actor.Implementation,
  wanted: string,
  options: CommonActionOptions = {},
  aiming?: Aiming,
): Promise<Card<"use">> {
  const actor = requirePlayable(subject);
  const held = requireCommonAction(actor, wanted);
  const details = {
    ...readOptions(Details, options),
    key: held.key,
    targets: uuidsOf(options.targets),
    ...(aiming && { aiming }),
  };
  return withHooks("useCommonAction", actor, details, async () => {
    await landBeforeUse(actor, held, details.targets);
    return requireCard(unlessFelled(await sendAction({ ...details, actor: actor.uuid })), "use");
  });
}
