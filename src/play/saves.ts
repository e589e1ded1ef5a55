import * as v from "valibot";
import { actorAt } from "../data/card/card-actors.ts";
import { newExchange } from "../data/card/exchange.ts";
import type { TestState } from "../data/card/test-card-data.ts";
import type { Card } from "../documents/chat-message.ts";
import { t, term } from "../i18n.ts";
import { savesDue } from "../rules/damage.ts";
import { announced } from "./announce.ts";
import { ACTION_ENTRIES } from "./answer.ts";
import { createCard } from "./draft.ts";
import { exchangeCard } from "./exchanges.ts";
import { testProcedure } from "./procedures/test.ts";
import { playable, Refusal } from "./refusal.ts";
import { intent } from "./relay.ts";
import { audienceOf, rollSide, sideFor, viewersFor } from "./sides.ts";
import { readOptions } from "./test-request.ts";

const SaveOptions = v.pick(v.object(ACTION_ENTRIES), ["modifiers", "switches", "visibility"]);

const askSave = intent(
  "save",
  v.object({ ...SaveOptions.entries, uuid: v.string(), key: v.string() }),
  ({ uuid, key, ...test }, request) => {
    const actor = playable(actorAt(uuid), request.sender);
    const { creature } = actor.system;
    const [, rule] = savesDue(creature).find(([due]) => due === key) ?? [];
    if (!rule) throw new Refusal("noSave", { name: actor.name, key });
    const { attribute, condition } = rule;
    const title = t("Test.saveAgainst", {
      name: actor.system.skillLabel(attribute),
      condition: term(creature.ruleset, `condition.${condition}`),
    });
    const state: TestState = {
      ...newExchange(creature.ruleset.id, title),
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
      await testProcedure.advance?.(draft);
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
  const actor = playable(subject);
  const details = { ...readOptions(SaveOptions, options), key };
  return announced("save", actor, details, async () =>
    exchangeCard(game.messages.get(await askSave({ ...details, uuid: actor.uuid })), "test"),
  );
}
