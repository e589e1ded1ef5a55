import { beforeEach, expect, it, vi } from "vitest";
import { drawn, withDice } from "../support/cards.ts";
import { startParty } from "../support/fight.ts";

let api, party, redrawn, report;
beforeEach(async () => {
  // happy-dom lays nothing out, so a test says which cards are on screen.
  vi.stubGlobal(
    "IntersectionObserver",
    class {
      constructor(callback) {
        report = callback;
      }
      observe() {}
    },
  );
  party = await startParty();
  api = game.realmspire;
  redrawn = [];
  ui.chat = { updateMessage: (message) => redrawn.push(message.id) };
});

const fail = (actor) => withDice([19], () => api.test(actor, { skill: "athletics" }));

const place = async (message) => document.body.appendChild(await message.renderHTML());
const scrollTo = (frame) => report([{ target: frame.querySelector(".rs-card"), isIntersecting: true }]);

/** The ids of the cards whose models were worked out after a change, and of those that were then drawn again. */
async function afterChange(change) {
  const { CARD_VIEWS } = await import("../../src/apps/chat/card-views.ts");
  const pause = async () => {
    await party.settle();
    await new Promise((resolve) => setTimeout(resolve, 60));
  };
  await pause();
  document.body.replaceChildren();
  for (const message of game.messages) scrollTo(await place(message));
  const spies = [CARD_VIEWS.test, CARD_VIEWS.use].map((view) => vi.spyOn(view, "model"));
  redrawn.length = 0;
  await change();
  await pause();
  const worked = spies.flatMap((spy) => spy.mock.calls.map(([{ id }]) => id));
  for (const spy of spies) spy.mockRestore();
  return { worked: [...new Set(worked)], redrawn: [...new Set(redrawn)] };
}

it("works out only the cards of the actor that changed, and draws only those that differ", async () => {
  const { brenna, tamsin, goblin, twin } = party;
  const [hers, , first, second] = [await fail(brenna), await fail(tamsin), await fail(goblin), await fail(twin)];
  const only = ({ id }) => ({ worked: [id], redrawn: [id] });
  expect(await afterChange(() => api.setPool(brenna, "luck", 0))).toEqual(only(hers));
  expect(await afterChange(() => api.setPool(twin, "luck", 0))).toEqual(only(second));
  expect(await afterChange(() => brenna.items.contents[0].update({ name: "Thorn" }))).toEqual({
    worked: [hers.id],
    redrawn: [],
  });
  const { worked } = await afterChange(() => game.actors.getName("Goblin").update({ "system.money": 3 }));
  expect(worked).toEqual([first.id, second.id]);
  expect(await afterChange(() => party.tokens[2].delete())).toEqual(only(first));
});

it("draws a card in the log again when it is scrolled to, though a newer copy was drawn elsewhere", async () => {
  const card = await fail(party.brenna);
  const inLog = await place(card);
  await api.setPool(party.brenna, "luck", 0);
  await new Promise((resolve) => setTimeout(resolve, 60));
  scrollTo(await place(card));
  expect(redrawn).toEqual([]);
  scrollTo(inLog);
  expect(redrawn).toEqual([card.id]);
});

it("follows the selection only on cards that have no target", async () => {
  await fail(party.brenna);
  const { id } = await api.rollDamage(null, { formula: "3" });
  expect(await afterChange(() => party.tokens[0].object.control())).toEqual({ worked: [id], redrawn: [id] });
});

it("keeps what a module put in a card's stored text", async () => {
  const card = await fail(party.brenna);
  await card.update({ content: `${card.content}<aside>Noted</aside>` });
  const { children } = (await card.renderHTML()).querySelector(".message-content");
  expect([...children].map(({ className, localName }) => className.trim() || localName)).toEqual([
    "realmspire rs-card",
    "aside",
  ]);
});

it("says so when a card has been edited", async () => {
  const card = await fail(party.brenna);
  expect((await drawn(card)).text).not.toContain("Edited");
  await card.update({ system: { edited: true } });
  expect((await drawn(card)).text).toContain("Edited by its author");
});

it("a March's card follows a torch that anyone lights, and a player's Undo follows the clock", async () => {
  const march = await api.groupAction([party.tamsin], "march");
  let torch;
  const lit = await afterChange(async () => (torch = await api.useItem(party.brenna.items.getName("Torch"))));
  expect(lit.redrawn).toContain(march.id);
  expect((await afterChange(() => game.time.advance(60))).worked).toContain(torch.id);
});
