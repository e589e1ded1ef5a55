import * as v from "valibot";
import type { Audience } from "../../../compat/visibility.ts";
import { actorAt } from "../../../data/card/card-actors.ts";
import { verdictOf, type ContestState } from "../../../data/card/contest-card-data.ts";
import { isOpen, newRollState, sidesOf, type Side } from "../../../data/card/roll-card.ts";
import type { Card } from "../../../data/types.ts";
import { t } from "../../../i18n.ts";
import { isDown } from "../../../rules/combat/damage.ts";
import { AGGRESSORS } from "../../../rules/tests/contest.ts";
import { ACTION_ENTRIES } from "../../cards/answer.ts";
import { advanceCard } from "../../cards/consequences.ts";
import { createCard, requireCard } from "../../cards/draft.ts";
import { playOn } from "../../cards/roll-cards.ts";
import { rollSide } from "../../cards/roll-side.ts";
import { requireSameGame } from "../../cards/same-game.ts";
import {
  addSide,
  audienceOf,
  opponentsAt,
  ownActor,
  seesRow,
  sideAt,
  sideFor,
  SideUuids,
  uuidsOf,
  viewersFor,
} from "../../cards/sides.ts";
import { objectionToActing, throwUnlessOverridden } from "../../combat/action-points.ts";
import { command } from "../../commands/command.ts";
import { withHooks } from "../../commands/hooks.ts";
import { readOptions } from "../../commands/options.ts";
import { idOf, Refusal, requirePlayable } from "../../commands/refusal.ts";
import { contestHandler } from "./handler.ts";

const ContestOptions = v.object({ ...ACTION_ENTRIES, aggressor: v.optional(v.picklist(AGGRESSORS), "starter") });
export type ContestOptions = v.InferInput<typeof ContestOptions>;

const sendContest = command(
  "contest",
  v.object({
    ...ContestOptions.entries,
    actor: v.string(),
    opponents: SideUuids,
  }),
  ({ actor: uuid, opponents: uuids, aggressor, anyway, ...test }, transaction) => {
    const { sender } = transaction;
    const actor = requirePlayable(actorAt(uuid), sender);
    throwUnlessOverridden(objectionToActing(actor), anyway);
    const opponents = opponentsAt(uuids.filter((other) => other !== uuid));
    if (opponents.length === 0) throw new Refusal("noOpponent");
    const { ruleset } = actor.system.creature;
    for (const opponent of opponents) requireSameGame(actor, opponent);

    const state: ContestState = { ...newRollState(ruleset.id, t("Contest.title")), aggressor, sides: [sideFor(actor)] };
    state.rows = opponents.map((opponent) => ({ by: 0, against: addSide(state, sideFor(opponent)) }));
    if (opponents.length === 1) sideAt(state, 0).context = { other: opponents[0]?.uuid };
    const audience = (): Audience => audienceOf(state, sender);
    return createCard(
      transaction,
      { type: "contest", state, speaker: actor, fallback: state.title, audience },
      async (draft) => {
        await rollSide(draft, 0, test, viewersFor(test.visibility, sender));
        await advanceCard(draft, contestHandler);
      },
    );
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

/** The unresolved rows that a user may have rolled again. */
export function unresolvedRows(card: Card<"contest">, user: User.Implementation): number[] {
  const { system } = card;
  return system.rows.flatMap((row, index) => {
    const unresolved = isOpen(system) && seesRow(system, row, user) && verdictOf(system, row)?.winner === null;
    return unresolved && sidesOf(system, row).some((side) => ownActor(card, side?.actor, user)) ? [index] : [];
  });
}

const sendAgain = command(
  "rollAgain",
  v.object({ card: v.string(), seen: v.number() }),
  ({ card: id, seen }, transaction) => {
    const card = requireCard(id, "contest");
    const { sender } = transaction;
    const unresolved = unresolvedRows(card, sender);
    if (unresolved.length === 0 || seen !== card.system.sides.length) throw new Refusal("cardMovedOn");
    return playOn<ContestState>(transaction, card, async (draft) => {
      const { state } = draft;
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
          await rollSide(draft, index, { skill: preset.skill }, sideAt(state, old).seenBy);
        }
      }
    });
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
  return { ...side, title: "", test: null, choice: null, seenBy: null, preset, notes: [] };
}
