import type { HistoryEntry } from "../history/history.ts";
import type { Participant } from "../history/participant.ts";
import { lengthBetween, type Point } from "../map/body.ts";
import type { Move } from "./changes.ts";
import type { World } from "./world.ts";

/**
 * The entry of a later push or teleport that took a token from where one of these consequences left it, or back to there.
 * Nothing says where the token would have ended without the first.
 */
export function laterMoveOf(
  world: World,
  participant: Participant,
  ids: ReadonlySet<string>,
): HistoryEntry | undefined {
  const { history } = participant;
  const movesOf = ({ id, card }: HistoryEntry): Move[] => {
    const record = world.card(card)?.system.consequences.find((each) => each.id === id && !each.undone);
    return record?.moves?.filter(({ actor }) => actor === participant.id) ?? [];
  };
  const own = history
    .filter(({ id }) => ids.has(id))
    .flatMap((entry) => movesOf(entry).map((move) => ({ entry, move })));
  if (own.length === 0) return undefined;
  return history.findLast((later, place) => {
    const earlier = ids.has(later.id) ? [] : own.filter(({ entry }) => history.indexOf(entry) < place);
    return earlier.some(({ move }) => {
      const isThere = (point: Point): boolean => lengthBetween(point, move.to) === 0;
      return movesOf(later).some(({ token, from, to }) => token === move.token && (isThere(from) || isThere(to)));
    });
  });
}
