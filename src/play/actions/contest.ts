import * as v from "valibot";
import { actorAt } from "../../data/card/card-actors.ts";
import type { Card } from "../../data/types.ts";
import { playContest } from "../../rules/actions/contest.ts";
import { objectionFor, throwUnlessOverridden } from "../../rules/cards/costs.ts";
import { playOut } from "../../rules/cards/play-out.ts";
import { rollSide } from "../../rules/cards/roll-side.ts";
import { addSide, sideAt } from "../../rules/cards/sides.ts";
import type { Side } from "../../rules/cards/state.ts";
import { isDown } from "../../rules/combat/damage.ts";
import { Refusal } from "../../rules/refusal.ts";
import { AGGRESSORS } from "../../rules/tests/contest.ts";
import { ACTION_ENTRIES } from "../cards/answer.ts";
import { viewersFor } from "../base/audience.ts";
import { requireCard } from "../cards/messages.ts";
import { editedCard, ownActor } from "../cards/roll-cards.ts";
import { unresolvedRows } from "../cards/unresolved-rows.ts";
import { opponentsAt, SideUuids, uuidsOf } from "../commands/actor-options.ts";
import { command } from "../commands/command.ts";
import { withHooks } from "../base/hooks.ts";
import { readOptions } from "../commands/options.ts";
import { idOf, requirePlayable } from "../base/checks.ts";

const ContestOptions = v.object({ ...ACTION_ENTRIES, aggressor: v.optional(v.picklist(AGGRESSORS), "starter") });
export type ContestOptions = v.InferInput<typeof ContestOptions>;

const sendContest = command(
  "contest",
  v.object({
    ...ContestOptions.entries,
    actor: v.string(),
    opponents: SideUuids,
  }),
  async ({ actor: uuid, opponents: uuids, aggressor, anyway, visibility, ...terms }, { world, sender }) => {
    const starter = world.of(requirePlayable(actorAt(uuid), sender));
    throwUnlessOverridden(objectionFor(world, starter, "none"), anyway);
    const opponents = opponentsAt(uuids.filter((other) => other !== uuid)).map((actor) => world.of(actor));
    return (
      await world.play(
        playContest(world, starter, opponents, aggressor, { terms, seenBy: viewersFor(visibility, sender) }),
      )
    ).id;
  },
);

/** Rolls one test against one or more opponents, whose owners answer on the same card. */
export async function contest(
  subject: Actor.Implementation,
  against: Actor.Implementation | readonly Actor.Implementation[],
  options: ContestOptions,
): Promise<Card<"contest">> {
  const actor = requirePlayable(subject);
  const details = { ...readOptions(ContestOptions, options), opponents: uuidsOf(against) };
  return withHooks("contest", actor, details, async () =>
    requireCard(await sendContest({ ...details, actor: actor.uuid }), "contest"),
  );
}

const sendAgain = command(
  "rollAgain",
  v.object({ card: v.string(), seen: v.number() }),
  async ({ card: id, seen }, transaction) => {
    const card = requireCard(id, "contest");
    const { sender, world } = transaction;
    const unresolved = unresolvedRows(card, sender);
    if (unresolved.length === 0 || seen !== card.system.sides.length) throw new Refusal("cardMovedOn");
    const edited = editedCard(transaction, card);
    const state = edited.system;
    const renewed = new Map<number, number>();
    const renew = (index: number): number => {
      if (!renewed.has(index)) renewed.set(index, addSide(state, afresh(sideAt(state, index))));
      return renewed.get(index) ?? index;
    };
    state.rows = state.rows.map((row, index) =>
      unresolved.includes(index) ? { by: renew(row.by), against: renew(row.against ?? -1) } : row,
    );
    for (const [old, index] of renewed) {
      const { actor: uuid, preset } = sideAt(state, index);
      const actor = ownActor(card, uuid, sender);
      // A player's dice stay the player's to throw.
      if (actor && !isDown(actor.system.creature) && !(sender.isGM && actor.hasPlayerOwner)) {
        await world.play(
          rollSide(world, edited, index, world.of(actor), {
            terms: { skill: preset.skill },
            seenBy: sideAt(state, old).seenBy,
          }),
        );
      }
    }
    await world.play(playOut(world, edited));
  },
);

/** Starts an unresolved contest over on its card: this user's side rolls, and the other answers as before. */
export async function rollAgain(message: ChatMessage.Implementation): Promise<Card<"contest">> {
  const card = requireCard(message, "contest");
  const seen = card.system.sides.length;
  return withHooks("rollAgain", null, { message: card }, async () => {
    await sendAgain({ card: idOf(card), seen });
    return card;
  });
}

function afresh({ test, ...side }: Side): Side {
  const { skill = null, attribute = null, required = 0, limitedBy = null } = test ?? {};
  const modifiers = (test?.modifiers ?? []).flatMap(({ id, label = "", value }) =>
    id.startsWith("given.") && value !== "fail" ? [{ label, value }] : [],
  );
  const preset = { skill, attribute, required, limitedBy, modifiers };
  return { ...side, title: "", test: null, choice: null, seenBy: null, preset };
}
