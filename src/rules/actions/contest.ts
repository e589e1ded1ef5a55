import type { Rolling } from "../cards/dice.ts";
import { playOut } from "../cards/play-out.ts";
import { rollSide, type SideRoll } from "../cards/roll-side.ts";
import { addSide, newRollState, sideFor } from "../cards/sides.ts";
import type { ContestState, PlainCard } from "../cards/state.ts";
import { mixedGames } from "../cards/use-card.ts";
import type { World } from "../cards/world.ts";
import type { Participant } from "../history/participant.ts";
import { Refusal } from "../refusal.ts";
import type { Aggressor } from "../tests/contest.ts";

/** One creature makes a test against one or more opponents, who answer on the same card. */
export function* playContest(
  world: World,
  starter: Participant,
  opponents: readonly Participant[],
  aggressor: Aggressor,
  roll: SideRoll,
): Rolling<PlainCard<"contest">> {
  const [first, second] = opponents;
  if (!first) throw new Refusal("noOpponent");
  const { id } = starter.ruleset;
  const side = { ...sideFor(world, starter), ...(!second && { context: { other: first.id } }) };
  const stranger = opponents.find(({ ruleset }) => ruleset.id !== id);
  if (stranger) throw mixedGames(world, side, id, stranger);
  const system: ContestState = { ...newRollState(id, world.t("Contest.title")), aggressor, sides: [side] };
  system.rows = opponents.map((opponent) => ({ by: 0, against: addSide(system, sideFor(world, opponent)) }));
  const card = { id: world.newId(), type: "contest" as const, system };
  world.post(card, { audience: "sides", speaker: starter });
  yield* rollSide(world, card, 0, starter, roll);
  yield* playOut(world, card);
  return card;
}
