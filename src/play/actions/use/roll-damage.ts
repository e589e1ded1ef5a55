import * as v from "valibot";
import { actorAt } from "../../../data/card/card-actors.ts";
import type { Card } from "../../../data/types.ts";
import { t } from "../../../i18n.ts";
import { TEXT_LENGTH_LIMIT } from "../../../rules/limits.ts";
import { ACTION_ENTRIES } from "../../cards/answer.ts";
import { requireRollCard } from "../../cards/roll-cards.ts";
import { audienceOf, opponentsAt, SIDES_LIMIT, uuidsOf, viewersFor } from "../../cards/sides.ts";
import { createCard } from "../../changes/draft.ts";
import { withHooks } from "../../commands/hooks.ts";
import { requirePlayable } from "../../commands/refusal.ts";
import { command } from "../../commands/relay.ts";
import { Documents, readOptions } from "../test/plan-test.ts";
import { useHandler } from "./handler.ts";
import { applyAtOnce, newWorking } from "./use-card.ts";

const Text = v.pipe(v.string(), v.maxLength(TEXT_LENGTH_LIMIT));
const Switch = v.optional(v.boolean(), false);

const Details = v.object({
  formula: Text,
  title: v.optional(Text, ""),
  kind: v.optional(v.picklist(["damage", "heal"]), "damage"),
  ignoreArmor: Switch,
  magic: Switch,
  /** Healing whose source pays what it would cost the receiver. */
  free: Switch,
  /** Applies it to the targets that the user owns. */
  applyAtOnce: Switch,
  /** A second call with the same id returns the first card, and does nothing. */
  id: v.optional(Text, ""),
  visibility: ACTION_ENTRIES.visibility,
});

const Options = v.object({ ...Details.entries, targets: Documents });

export type DamageOptions = v.InferInput<typeof Details> & {
  readonly targets?: readonly Actor.Implementation[] | undefined;
};

const askRoll = command(
  "rollDamage",
  v.object({
    ...Details.entries,
    source: v.nullable(v.string()),
    targets: v.pipe(v.array(v.string()), v.maxLength(SIDES_LIMIT)),
  }),
  async ({ source: uuid, targets, id, visibility, applyAtOnce: atOnce, ...working }, request) => {
    const { sender } = request;
    const source = uuid === null ? null : requirePlayable(actorAt(uuid), sender);
    // Only a GM's id binds others, or a player could use one up ahead of time.
    const key = id && `${sender.isGM ? "gm" : sender.id}:${id}`;
    const earlier = game.messages.find(
      (card) =>
        card.isType("use") &&
        key !== "" &&
        card.system.key === key &&
        (card.author?.isGM === true || card.author?.id === sender.id),
    );
    if (earlier) return earlier.id;

    const title = working.title || t(`Blow.${working.kind}`);
    const seenBy = viewersFor(visibility, sender);
    const state = { ...newWorking({ ...working, title, source, seenBy, targets: opponentsAt(targets) }), key };
    await createCard(state, request, async (draft) => {
      await useHandler.advance?.(draft);
      return { type: "use", speaker: source ?? sender, fallback: title, audience: audienceOf(state, sender) };
    });
    if (atOnce) await applyAtOnce(request.id, request);
    return request.id;
  },
);

/** Rolls damage or healing once for all targets, on a card with Apply and Undo for each. */
export async function rollDamage(subject: Actor.Implementation | null, options: DamageOptions): Promise<Card<"use">> {
  const source = subject === null ? null : requirePlayable(subject);
  const details = { ...readOptions(Options, options), targets: uuidsOf(options.targets) };
  return withHooks("rollDamage", source, details, async () =>
    requireRollCard(game.messages.get(await askRoll({ ...details, source: source?.uuid ?? null })), "use"),
  );
}
