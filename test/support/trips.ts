import type { Trips, World } from "../double/server.ts";

/** The trips to the server that an action makes one after another, with all that follows from it. */
export async function tripsOf({ world, settle }: { world: World; settle(): Promise<void> }, action): Promise<Trips> {
  await settle();
  const stop = world.countTrips();
  await action();
  await settle();
  return stop();
}
