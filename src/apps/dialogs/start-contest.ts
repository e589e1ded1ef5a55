import { actorAt } from "../../data/card/card-actors.ts";
import type { PlayableActor } from "../../data/types.ts";
import { t } from "../../i18n.ts";
import { contest } from "../../play/actions/contest.ts";
import { requirePlayable } from "../../play/base/checks.ts";
import { isMaskedFor, publicName } from "../../play/base/names.ts";
import { requireReachable } from "../../play/commands/actor-options.ts";
import { own } from "../../rules/records.ts";
import { Refusal } from "../../rules/refusal.ts";
import { AGGRESSORS, type Aggressor } from "../../rules/tests/contest.ts";
import { actorOptions } from "../base/actor-names.ts";
import { selectField, type Option } from "../base/fields.ts";
import { targetsBesides } from "../canvas/chosen-tokens.ts";
import { askTestWith } from "./ask-test.ts";

/** Against the targeted tokens. With none, the dialog asks for an opponent, Shift or no Shift. */
export async function startContest(
  actor: PlayableActor,
  skill: string,
  { shiftKey }: { shiftKey: boolean },
): Promise<void> {
  const targets = (): PlayableActor[] => targetsBesides([actor]).map(requireReachable);
  const options = (): Option[] =>
    targets().length > 0 ? [{ value: "", label: targets().map(publicName).join(", ") }] : candidates(actor);
  // The targets may change while the dialog is open, and the opponents on offer with them.
  const offered = (chosen: string): string =>
    `${(options().find(({ value }) => value === chosen) ?? options()[0])?.value ?? ""}`;
  const [first] = options();
  if (!first) throw new Refusal("noOpponent");
  const aggressors = AGGRESSORS.map((value) => ({
    value,
    label: t(`Contest.aggressors.${value}`, { name: actor.name }),
  }));
  const answer = await askTestWith(
    actor,
    { skill },
    { shiftKey: shiftKey && targets().length > 0 },
    {
      ...(!own(actor.system.skills, skill) && { title: t("Contest.title") }),
      dc: () => null,
      context: ({ opponent }) => ({
        other: offered(opponent) || (targets().length === 1 ? targets()[0]?.uuid : undefined),
      }),
      values: { opponent: `${first.value}`, aggressor: "starter" as Aggressor },
      fields: ({ opponent, aggressor }) => [
        selectField("opponent", t("Contest.opponent"), offered(opponent), options()),
        ...(actor.system.creature.ruleset.mechanic.breaksTies
          ? [selectField("aggressor", t("Contest.aggressor"), aggressor, aggressors)]
          : []),
      ],
    },
  );
  if (!answer) return;
  const { opponent, ...request } = answer;
  const uuid = offered(opponent);
  await contest(actor, uuid ? requirePlayable(actorAt(uuid), null) : targets(), request);
}

/** Everyone whom this user can see, on the scene or in the sidebar. */
function candidates(starter: PlayableActor): Option[] {
  const placed = (canvas.tokens?.placeables ?? []).flatMap(({ isVisible, actor }) =>
    isVisible && actor ? [actor] : [],
  );
  const actors = new Set([...placed, ...game.actors.filter(({ visible }) => visible)]);
  const others = [...actors].filter(
    (actor) => actor.uuid !== starter.uuid && actor.isPlayable() && actor.system.ruleset === starter.system.ruleset,
  );
  return actorOptions(others.filter((actor) => !isMaskedFor(actor, game.user)));
}
