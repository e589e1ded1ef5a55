import { expect, test } from "vitest";
import { tripsOf } from "../support/trips.ts";
import { createHero, startSample } from "./sample-system.ts";

const several = (count, action) => Promise.all(Array.from({ length: count }, action));

async function twice() {
  await createHero();
  await createHero();
}

test("writes side by side are one trip, and each that waits for another is one more", async () => {
  const table = await startSample();
  expect(await tripsOf(table, () => several(20, () => createHero()))).toMatchObject({ shown: 1, written: 1 });
  expect(await tripsOf(table, () => several(20, twice))).toMatchObject({ shown: 1, written: 2 });
  expect(await tripsOf(table, twice)).toEqual({ shown: 1, written: 2, writes: ["1 create Actor", "2 create Actor"] });
  expect(await tripsOf(table, () => {})).toEqual({ shown: null, written: null, writes: [] });
});

test("a write that nobody waits for counts, and so does a question to the server", async () => {
  const table = await startSample();
  Hooks.once("createActor", (actor) => actor.update({ name: "Bo" }));
  const trips = await tripsOf(table, () => game.time.sync().then(() => createHero()));
  expect(trips).toMatchObject({ shown: 2, written: 3 });
});

test("a player's request through the GM costs one more", async () => {
  const table = await startSample();
  const player = table.world.connect("player1");
  game.socket.on("system.sample", twice);
  const trips = await tripsOf(table, () => player.send({ type: "socket", channel: "system.sample", data: {} }));
  expect(trips).toMatchObject({ shown: 2, written: 3 });
});
