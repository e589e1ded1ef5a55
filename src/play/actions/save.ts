import * as v from "valibot";
import { audienceFor } from "../../compat/visibility.ts";
import { actorAt } from "../../data/card/card-actors.ts";
import type { Card } from "../../data/types.ts";
import { playSave } from "../../rules/actions/turns.ts";
import { ACTION_ENTRIES } from "../cards/answer.ts";
import { requireCard } from "../cards/messages.ts";
import { command } from "../commands/command.ts";
import { withHooks } from "../base/hooks.ts";
import { readOptions } from "../commands/options.ts";
import { requirePlayable } from "../base/checks.ts";

const SaveOptions = v.pick(v.object(ACTION_ENTRIES), ["modifiers", "switches", "visibility"]);

const sendSave = command(
  "save",
  v.object({ ...SaveOptions.entries, actor: v.string(), key: v.string() }),
  async ({ actor, key, visibility, ...terms }, { world, sender }) => {
    const tester = world.of(requirePlayable(actorAt(actor), sender));
    return (await world.play(playSave(world, tester, key, terms, audienceFor(visibility, sender)))).id;
  },
  { senderRolls: true },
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
    requireCard(await sendSave({ ...details, actor: actor.uuid }), "test"),
  );
}
