import * as v from "valibot";
import { actorAt } from "../../../data/card/card-actors.ts";
import { newRollState } from "../../../data/card/roll-card.ts";
import type { TestState } from "../../../data/card/test-card-data.ts";
import type { Card } from "../../../data/types.ts";
import { t, term } from "../../../i18n.ts";
import { savesDue } from "../../../rules/combat/damage.ts";
import { ACTION_ENTRIES } from "../../cards/answer.ts";
import { requireRollCard } from "../../cards/roll-cards.ts";
import { audienceOf, rollSide, sideFor, viewersFor } from "../../cards/sides.ts";
import { createCard } from "../../changes/draft.ts";
import { withHooks } from "../../commands/hooks.ts";
import { Refusal, requirePlayable } from "../../commands/refusal.ts";
import { command } from "../../commands/relay.ts";
import { testHandler } from "./handler.ts";
import { readOptions } from "./plan-test.ts";

const SaveOptions = v.pick(v.object(ACTION_ENTRIES), ["modifiers", "switches", "visibility"]);

const askSave = command(
  "save",
  v.object({ ...SaveOptions.entries, uuid: v.string(), key: v.string() }),
  ({ uuid, key, ...test }, request) => {
    const actor = requirePlayable(actorAt(uuid), request.sender);
    const { creature } = actor.system;
    const [, rule] = savesDue(creature).find(([due]) => due === key) ?? [];
    if (!rule) throw new Refusal("noSave", { name: actor.name, key });
    const { attribute, condition } = rule;
    const title = t("Test.saveAgainst", {
      name: actor.system.skillLabel(attribute),
      condition: term(creature.ruleset, `condition.${condition}`),
    });
    const state: TestState = {
      ...newRollState(creature.ruleset.id, title),
      sides: [sideFor(actor)],
      keeps: "",
      cause: "",
      risks: condition,
    };
    return createCard(state, request, async (draft) => {
      await rollSide(
        draft,
        0,
        { ...test, attribute, dc: creature.evaluate(rule.dc) },
        viewersFor(test.visibility, request.sender),
      );
      await testHandler.advance?.(draft);
      return { type: "test", speaker: actor, fallback: title, audience: audienceOf(state, request.sender) };
    });
  },
);

/** Makes one of the saves of an actor at 0 Health. A failure gives its condition. */
export async function save(
  subject: Actor.Implementation,
  key: string,
  options: v.InferInput<typeof SaveOptions> = {},
): Promise<Card<"test">> {
  const actor = requirePlayable(subject);
  const details = { ...readOptions(SaveOptions, options), key };
  return withHooks("save", actor, details, async () =>
    requireRollCard(game.messages.get(await askSave({ ...details, uuid: actor.uuid })), "test"),
  );
}
