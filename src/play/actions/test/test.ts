import * as v from "valibot";
import { audienceFor } from "../../../compat/visibility.ts";
import type { Card } from "../../../data/types.ts";
import { throwTest } from "../../../dice/rolls.ts";
import { paying } from "../../../rules/creature/payment.ts";
import { own } from "../../../rules/records.ts";
import { UNASSISTED } from "../../../rules/tests/test-setup.ts";
import { postCard } from "../../cards/post.ts";
import { sideFor } from "../../cards/sides.ts";
import { requirePayment } from "../../changes/payment.ts";
import { dated } from "../../combat/round.ts";
import { withHooks } from "../../commands/hooks.ts";
import { orTakeBack, ownerIntent } from "../../commands/owner-intent.ts";
import { Refusal, requirePlayable } from "../../commands/refusal.ts";
import { planTest, readTestRequest, type TestRequest } from "./plan-test.ts";

const payBeforeRoll = ownerIntent("payBeforeRoll", { key: v.string() }, (actor, { key }) => {
  const rule = own(actor.system.creature.ruleset.spends, key);
  if (!rule) throw new Refusal("notOffered");
  return paying(requirePayment(actor, rule.pool, rule.cost, false));
});

/** Makes a test and posts its card. */
export async function test(subject: Actor.Implementation, options: TestRequest): Promise<Card<"test">> {
  const actor = requirePlayable(subject);
  const request = readTestRequest(options);
  return withHooks("test", actor, request, async () => {
    // Planned before it is paid for: Fatigue gained by paying counts from the next test on.
    const { setup, offer, title } = planTest(actor, readTestRequest(request));
    if (setup.modifiers.some(({ id }) => id === UNASSISTED)) {
      throw new Refusal("unassisted", { name: actor.name, attribute: actor.system.skillLabel(setup.attribute) });
    }
    const audience = audienceFor(request.visibility);
    const paid = offer && (await payBeforeRoll(actor, { key: offer.key }));
    return orTakeBack(actor, paid, async () => {
      const { ruleset } = actor.system.creature;
      const roll = await throwTest(ruleset.mechanic, setup, !audience.blind);
      const sides = [{ ...sideFor(actor), title, test: roll.test }];
      const changes = paid ? [{ ...dated(actor, paid), side: 0 }] : [];
      const system = { ruleset: ruleset.id, title, sides, changes };
      return postCard({ type: "test", system, speaker: actor, fallback: title, rolls: [roll], audience });
    });
  });
}
