import type { Trips } from "../double/server.ts";

/** The numbers of actors at which an action on a crowd is counted. */
export const CROWDS = [1, 50];

const SHOWN_WITHIN = { gm: 1, player: 2 };
const WRITTEN_WITHIN_MORE = 3;

export function isInTime({ shown, written }: Trips, role: keyof typeof SHOWN_WITHIN): boolean {
  return shown !== null && shown <= SHOWN_WITHIN[role] && written! <= shown + WRITTEN_WITHIN_MORE;
}
