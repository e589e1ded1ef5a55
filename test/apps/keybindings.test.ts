import { expect, test, vi } from "vitest";
import { createCharacter } from "../support/actors.ts";
import { startParty } from "../support/fight.ts";
import { startWorld } from "../support/world.ts";

/** Tells whether the key was used. */
function press(code) {
  const event = new KeyboardEvent("keydown", { code, shiftKey: true, bubbles: true, cancelable: true });
  return !document.body.dispatchEvent(event);
}

const windows = () =>
  [...foundry.applications.instances.values()].filter(({ rendered }) => rendered).map(({ title }) => title);

test("Shift+G opens the GM screen for a GM only", async () => {
  const { world } = await startParty();
  expect(press("KeyG")).toBe(true);
  await vi.waitFor(() => expect(windows()).toEqual(["GM screen"]), 10_000);
  await startWorld({ world, user: "player1" });
  expect(press("KeyG")).toBe(false);
});

test("Shift+M opens the assigned character, or the only one owned, or says what to do", async () => {
  const { world, tamsin } = await startParty();
  await tamsin.update({ "ownership.default": 3 });
  await game.users.getName("player2").update({ character: null });

  await startWorld({ world, user: "player1" });
  game.scenes.active.tokens.contents[1].object.control();
  press("KeyM");
  await vi.waitFor(() => expect(windows()).toEqual([expect.stringContaining("Brenna")]), 10_000);

  await startWorld({ world, user: "player2" });
  press("KeyM");
  await vi.waitFor(() => expect(windows()).toEqual([expect.stringContaining("Tamsin")]), 10_000);

  await startWorld({ world });
  await createCharacter({ owner: "player2" });
  await startWorld({ world, user: "player2" });
  press("KeyM");
  await vi.waitFor(() => expect(document.body.textContent).toContain("You have no assigned character."));
});
