import * as v from "valibot";
import type { ActionState } from "../../data/card/action-card-data.ts";
import type { Card } from "../../data/types.ts";
import { readValue } from "../actions/test/plan-test.ts";
import { gmIds, viewersFor } from "../cards/sides.ts";
import { speakerFor } from "../cards/speaker.ts";
import { createCard } from "../changes/draft.ts";
import { together } from "../changes/together.ts";
import { withHooks } from "../commands/hooks.ts";
import { Refusal } from "../commands/refusal.ts";
import { command } from "../commands/relay.ts";
import { deedOf } from "./deeds.ts";
import { chosen, gather, GROUP_ENTRIES, isUnseen, Uuids, type Actors } from "./members.ts";

/** The rest belongs to the deed, which refuses what it does not know. */
const Options = v.looseObject(GROUP_ENTRIES);

const askAction = command(
  "groupAction",
  v.object({ actors: Uuids, action: v.string(), options: Options }),
  async ({ actors, action, options: { note, visibility, ...options } }, request) => {
    const plan = deedOf(action)(options, note);
    const { members, skipped } = gather(actors, request, plan);
    const [{ actor: first, plan: named }] = members;
    const state: ActionState = {
      ruleset: first.system.ruleset,
      action: named.action,
      title: named.title,
      note: [named.note, note].filter(Boolean).join(" "),
      skipped,
      changes: [],
    };
    const viewers =
      members.some(({ actor }) => isUnseen(actor)) && visibility === "public"
        ? gmIds()
        : viewersFor(visibility, request.sender);
    const id = await createCard(state, request, async (draft) => {
      state.changes = await together(members, async ({ actor, plan: { run } }) => ({
        ...(await run(draft)),
        member: { name: speakerFor(actor).alias, ruleset: actor.system.ruleset },
      }));
      const audience = { whisper: viewers ?? [], blind: false };
      return { type: "action", speaker: request.sender, fallback: state.title, audience };
    });
    for (const [index, entry] of state.changes.entries()) await members[index]?.plan.afterwards?.(entry);
    return id;
  },
);

/** Does one thing to many actors: their writes go out together, and one card reports and undoes them all. */
export async function groupAction(
  actors: Actors,
  action: string,
  given: Record<string, unknown> = {},
): Promise<Card<"action">> {
  const details = { actors: chosen(actors), action, options: readValue(Options, given) };
  return withHooks("groupAction", null, details, async () => {
    const card = game.messages.get(await askAction(details));
    if (!card?.isType("action")) throw new Refusal("noCard");
    return card;
  });
}
