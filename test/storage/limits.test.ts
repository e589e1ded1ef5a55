// The limits of docs/limits.md whose refusal no test of their feature shows.
import { expect, it } from "vitest";
import { startParty } from "../support/fight.ts";

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const LONG = "x".repeat(501);

it("one past each limit is refused by its number, and writes nothing", async () => {
  const { world, settle, brenna, tamsin } = await startParty();
  const api = game.realmspire;
  const crowd = await Actor.createDocuments(many(51, (index) => ({ name: `Rat ${index}`, type: "npc" })));
  await settle();
  const torch = brenna.items.getName("Torch");
  const skills = (count) => many(count, (index) => [`skills/s${index}`, { name: `S${index}`, attributes: ["luck"] }]);
  const { length } = world.writes;
  const refusals: [() => Promise<unknown>, RegExp][] = [
    [() => api.test(brenna, { skill: "dodge", modifiers: many(51, () => ({ label: "Rain", value: 1 })) }), /\b50\b/],
    [() => api.test(brenna, { skill: "dodge", modifiers: [{ label: LONG, value: 1 }] }), /\b500\b/],
    [() => api.test(brenna, { skill: "dodge", modifiers: [{ label: "Rain", value: 1000 }] }), /\b999\b/],
    [() => api.test(brenna, { skill: "dodge", required: 1000 }), /\b999\b/],
    [() => api.use(brenna, "wellActually", { note: LONG }), /\b500\b/],
    [() => api.quickNpcs({ role: "brute", name: LONG }), /\b500\b/],
    [() => api.contest(brenna, crowd, { skill: "athletics" }), /\b50\b/],
    [() => api.strike(brenna, { targets: crowd }), /\b50\b/],
    [() => api.strike(crowd, { targets: brenna }), /\b50\b/],
    [() => api.useItem(tamsin.items.getName("Healing Potion"), { targets: crowd }), /\b50\b/],
    [() => api.rollDamage(null, { formula: "2", targets: crowd }), /\b50\b/],
    [() => api.rollDamage(null, { formula: "100d6" }), /dice/],
    [() => api.rollDamage(null, { formula: "1d1000" }), /dice/],
    [() => api.rollDamage(null, { formula: many(9, () => "1d4").join("+") }), /dice/],
    [() => api.damage(brenna, 100_000), /99,?999/],
    [() => api.awardXp(brenna, 100_000), /99,?999/],
    [() => api.offerBurn([brenna], 1000), /\b999\b/],
    [() => api.acquire(game.items.getName("Mace"), brenna, { quantity: 1_000_000 }), /999,?999/],
    [() => api.giveMoney(brenna, tamsin, 1_000_000_000), /999,?999,?999/],
    [() => api.houseRules.set({ "skills/riding": { name: "x".repeat(41), attributes: ["luck"] } }), /\b40\b/],
    [() => api.houseRules.set({ "creation/kits/rogue": many(41, () => ({ identifier: "torch" })) }), /\b40\b/],
    [() => api.houseRules.set(Object.fromEntries(skills(401))), /\b400\b/],
  ];
  for (const [call, cause] of refusals) await expect.soft(call(), `${call}`).rejects.toThrow(cause);

  const { sheet } = torch;
  await sheet.render(true);
  for (const [name, text, cause] of [
    ["name", LONG, /\b500\b/],
    ["system.bulk", "10000", /9,?999/],
    ["system.quantity", "1000000", /999,?999/],
    ["system.price", "1000000000", /999,?999,?999/],
  ] as const) {
    const input = Object.assign(sheet.element.querySelector(`[name="${name}"]`), { value: text });
    input.dispatchEvent(new Event("change", { bubbles: true }));
    await settle();
    expect(document.querySelector("#notifications li")?.textContent).toMatch(cause);
  }
  expect(world.writes).toHaveLength(length);
});

it("a stack or a purse that is full takes no more, and the giver keeps it", async () => {
  const { brenna, tamsin } = await startParty();
  const api = game.realmspire;
  await tamsin.update({ "system.money": 999_999_999 });
  await expect(api.giveMoney(brenna, tamsin, 1)).rejects.toThrow();
  const [mine, theirs] = [brenna, tamsin].map(({ items }) => items.getName("Dagger"));
  await theirs.update({ "system.quantity": 999_999 });
  await expect(api.shiftQuantity(theirs, 1)).rejects.toThrow();
  await api.give(mine, tamsin).catch(() => null);
  const daggers = [...brenna.items, ...tamsin.items].filter(({ name }) => name === "Dagger");
  expect([brenna.system.money, daggers.reduce((sum, { system }) => sum + system.quantity, 0)]).toEqual([42, 1_000_000]);
});
