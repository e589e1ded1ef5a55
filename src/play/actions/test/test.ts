import * as v from "valibot";
import { audienceFor, chosenVisibility } from "../../../compat/visibility.ts";
import { actorAt } from "../../../data/card/card-actors.ts";
import type { Card } from "../../../data/types.ts";
import { UNASSISTED } from "../../../rules/tests/test-setup.ts";
import { requireCard } from "../../cards/draft.ts";
import { publicName } from "../../cards/names.ts";
import { command } from "../../commands/command.ts";
import { withHooks } from "../../commands/hooks.ts";
import { readOptions } from "../../commands/options.ts";
import { Refusal, requirePlayable } from "../../commands/refusal.ts";
import { postTest } from "./handler.ts";
import { planTest, TestRequest } from "./plan-test.ts";

const sendTest = command(
  "test",
  v.object({ ...TestRequest.entries, actor: v.string() }),
  ({ actor: uuid, ...request }, transaction) => {
    const { sender: author } = transaction;
    const actor = requirePlayable(actorAt(uuid), author);
    const { setup, title } = planTest(actor, request);
    if (setup.modifiers.some(({ id }) => id === UNASSISTED)) {
      throw new Refusal("unassisted", { name: publicName(actor), attribute: actor.system.skillLabel(setup.attribute) });
    }
    const audience = audienceFor(request.visibility, author);
    return postTest(transaction, actor, { title, audience, author }, request);
  },
  { senderRolls: true },
);

/** Makes a test and posts its card. */
export async function test(subject: Actor.Implementation, options: TestRequest): Promise<Card<"test">> {
  const actor = requirePlayable(subject);
  const request = readOptions(TestRequest, options);
  return withHooks("test", actor, request, async () => {
    // A hook may have changed the options.
    const { visibility = chosenVisibility(), ...final } = readOptions(TestRequest, request);
    return requireCard(await sendTest({ ...final, visibility, actor: actor.uuid }), "test");
  });
}
