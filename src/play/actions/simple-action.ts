import * as v from "valibot";
import { chosenVisibility, VISIBILITIES } from "../../compat/visibility.ts";
import { actorAt } from "../../data/card/card-actors.ts";
import type { Card, PlayableActor } from "../../data/types.ts";
import type { ChangeOf } from "../../rules/cards/changes.ts";
import { followThrough } from "../../rules/cards/play-out.ts";
import { actionOn, newActionCard, postActionCard, type Acting } from "../cards/action-card.ts";
import { requireCard } from "../cards/messages.ts";
import { command } from "../commands/command.ts";
import { readValue } from "../commands/options.ts";
import { requirePlayable } from "../base/checks.ts";

/** What an action without dice has done to one actor. */
export interface Done {
  /** The game's term for it, such as `rest.long`. */
  readonly action: string;
  readonly note?: string;
  readonly needsRuling?: boolean | undefined;
  /** How long it takes. Only a GM's action for a group moves the clock. */
  readonly hours?: number | undefined;
  /** What the card says of it besides the changes to pools and conditions. */
  readonly details?: Partial<ChangeOf<"action">>;
}

/** An action without dice. An owner does it to one actor, and a GM to a group, by the same plan. */
export interface SimpleAction<Entries extends v.ObjectEntries = v.ObjectEntries> {
  readonly options: v.ObjectSchema<Entries, undefined>;
  /** If it refuses, it does so before it has planned anything. */
  plan(this: void, acting: Acting, options: v.InferOutput<this["options"]>): Done;
}

export function simpleAction<Entries extends v.ObjectEntries>(
  entries: Entries,
  plan: SimpleAction<Entries>["plan"],
): SimpleAction<Entries> {
  return { options: v.object(entries), plan };
}

/** Call it once the action's card has been posted, so that any cards that follow come after that. */
export function finishAction({ transaction, consequence }: Acting, { details }: Done): Promise<void> {
  Object.assign(consequence.made ?? {}, details);
  return transaction.world.play(followThrough(consequence));
}

/** Declares the command by which an owner does it, and gets a short card for it. */
export function ownerCommand<Entries extends v.ObjectEntries>(
  name: string,
  { options: schema, plan }: SimpleAction<Entries>,
): (actor: PlayableActor, options: v.InferInput<typeof schema>) => Promise<Card<"action">> {
  const send = command(
    name,
    v.object({ actor: v.string(), options: v.unknown(), visibility: v.picklist(VISIBILITIES) }),
    async ({ actor: uuid, options, visibility }, transaction) => {
      const actor = requirePlayable(actorAt(uuid), transaction.sender);
      const card = newActionCard(transaction);
      const acting = actionOn(transaction, card, actor);
      const done = plan(acting, readValue(schema, options));
      const { action, note = "", needsRuling } = done;
      // A GM cannot rule on what they do not see.
      const shown = needsRuling && visibility === "self" ? "gm" : visibility;
      postActionCard(transaction, actor, card, { action, note, ruling: needsRuling ? "awaited" : "none" }, shown);
      await finishAction(acting, done);
      return card.id;
    },
  );
  return async (actor, options) =>
    requireCard(await send({ actor: actor.uuid, options, visibility: chosenVisibility() }), "action");
}
