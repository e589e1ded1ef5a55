import * as v from "valibot";
import { audienceFor, chosenVisibility, VISIBILITIES, type Visibility } from "../../compat/visibility.ts";
import type { ActionState } from "../../data/card/action-card-data.ts";
import { actorAt } from "../../data/card/card-actors.ts";
import type { ChangeOf } from "../../data/card/card-changes.ts";
import type { Card, PlayableActor } from "../../data/types.ts";
import { term } from "../../i18n.ts";
import { createCard, requireCard } from "../cards/draft.ts";
import { appearanceOf } from "../cards/names.ts";
import type { Transaction } from "../changes/transaction.ts";
import { command } from "../commands/command.ts";
import { readValue } from "../commands/options.ts";
import { requirePlayable } from "../commands/refusal.ts";
import { testConcentration } from "./test/concentration.ts";

/** What an action without dice has done to one actor. */
export interface Done {
  /** The game's term for it, such as `rest.long`. */
  readonly action: string;
  readonly note?: string;
  readonly needsRuling?: boolean | undefined;
  /** How long it takes. Only a GM's action for a group moves the clock. */
  readonly hours?: number | undefined;
  readonly change: Omit<ChangeOf<"action">, "kind">;
}

/** An action without dice. An owner does it to one actor, and a GM to a group, by the same plan. */
export interface SimpleAction<Entries extends v.ObjectEntries = v.ObjectEntries> {
  readonly options: v.ObjectSchema<Entries, undefined>;
  /** If it refuses, it does so before it has planned anything. */
  plan(this: void, transaction: Transaction, actor: PlayableActor, options: v.InferOutput<this["options"]>): Done;
}

export function simpleAction<Entries extends v.ObjectEntries>(
  entries: Entries,
  plan: SimpleAction<Entries>["plan"],
): SimpleAction<Entries> {
  return { options: v.object(entries), plan };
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
      const { action, note = "", needsRuling, change } = plan(transaction, actor, readValue(schema, options));
      const changes = [{ ...change, kind: "action" as const }];
      const ruling = needsRuling ? "awaited" : "none";
      // A GM cannot rule on what they do not see.
      const shown = needsRuling && visibility === "self" ? "gm" : visibility;
      const id = await postActionCard(transaction, actor, { action, note, ruling, changes }, shown);
      await testConcentration(transaction, actor, change);
      return id;
    },
  );
  return async (actor, options) =>
    requireCard(await send({ actor: actor.uuid, options, visibility: chosenVisibility() }), "action");
}

export function postActionCard(
  transaction: Transaction,
  actor: PlayableActor,
  content: Pick<ActionState, "action" | "note" | "ruling" | "changes">,
  visibility: Visibility,
  rolls: Roll[] = [],
): Promise<string> {
  const { sender: author } = transaction;
  const { ruleset } = actor.system.creature;
  const state = { ...content, ruleset: ruleset.id };
  const fallback = term(ruleset, content.action);
  // A card without dice has nothing to tell but who did what.
  const isSecret = visibility === "public" && appearanceOf(actor, transaction.context.tokens).hidden;
  const audience = audienceFor(isSecret ? "gm" : visibility, author);
  return createCard(transaction, { type: "action", state, speaker: actor, author, fallback, audience }, (draft) =>
    draft.rolls.push(...rolls),
  );
}
