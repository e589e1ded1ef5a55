import * as v from "valibot";
import { audienceFor, chosenVisibility } from "../../compat/visibility.ts";
import { actorAt } from "../../data/card/card-actors.ts";
import type { Card } from "../../data/types.ts";
import { planTestFor } from "../../rules/cards/plan-test.ts";
import { playTest } from "../../rules/cards/play-out.ts";
import { Refusal } from "../../rules/refusal.ts";
import { UNASSISTED } from "../../rules/tests/test-setup.ts";
import { requireCard } from "../cards/messages.ts";
import { publicName } from "../base/names.ts";
import { TestRequest } from "../cards/questions.ts";
import { command } from "../commands/command.ts";
import { withHooks } from "../base/hooks.ts";
import { readOptions } from "../commands/options.ts";
import { requirePlayable } from "../base/checks.ts";

const sendTest = command(
  "test",
  v.object({ ...TestRequest.entries, actor: v.string() }),
  async ({ actor: uuid, visibility, ...terms }, { world, sender }) => {
    const actor = requirePlayable(actorAt(uuid), sender);
    const { setup, title } = planTestFor(world, world.of(actor), terms);
    if (setup.modifiers.some(({ id }) => id === UNASSISTED)) {
      throw new Refusal("unassisted", { name: publicName(actor), attribute: actor.system.skillLabel(setup.attribute) });
    }
    const outline = { title, audience: audienceFor(visibility, sender), isSenders: true };
    return (await world.play(playTest(world, world.of(actor), outline, terms))).id;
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
