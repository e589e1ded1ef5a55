import { beforeEach, expect, it } from "vitest";
import { pool } from "../support/cards.ts";
import { startParty } from "../support/fight.ts";
import { open } from "../support/sheets.ts";

let brenna, settle;
beforeEach(async () => {
  ({ brenna, settle } = await startParty());
  await game.realmspire.setPool(brenna, "health", 20);
});

async function type({ sheet }, name, text) {
  if (!sheet.rendered) await sheet.render(true);
  const input = sheet.element.querySelector(`[name="system.${name}"]`);
  input.focus();
  input.value = text;
  input.dispatchEvent(new Event("change", { bubbles: true }));
  await settle();
  return input;
}

const notice = () => document.querySelector("#notifications li")?.textContent;

it.each([
  ["+5", 25],
  [" ＋ 5", 25],
  ["+50", 30],
  ["5", 5],
  ["-5", 15],
  ["−12", 8],
  ["=5", 5],
])("%j in a pool of 20 in 30 gives %i", async (text, health) => {
  const input = await type(brenna, "pools.health.value", text);
  await expect.poll(() => [pool(brenna, "health"), input.value, notice()]).toEqual([health, `${health}`, undefined]);
});

it.each(["=-12", "-", "+", "+1.5", "+-2", "+lots"])("%j keeps the old value and says why", async (text) => {
  const input = await type(brenna, "pools.health.value", text);
  await expect.poll(notice).toContain("Health");
  expect([pool(brenna, "health"), input.value]).toEqual([20, "20"]);
});

it("Stamina is set to a Fatigue value, and gains from there", async () => {
  await type(brenna, "pools.stamina.value", "5");
  await type(brenna, "pools.stamina.value", "-1");
  await expect.poll(() => pool(brenna, "stamina")).toBe(4);
  await type(brenna, "pools.stamina.value", "=-2");
  await expect.poll(() => pool(brenna, "stamina")).toBe(-2);
  await type(brenna, "pools.stamina.value", "+3");
  await expect.poll(() => pool(brenna, "stamina")).toBe(1);
});

it("adds to money as it is now, and never past its limit", async () => {
  await open(brenna, "inventory");
  await brenna.update({ "system.money": 50 }, { render: false });
  await type(brenna, "money", "+1,000");
  expect(brenna.system.money).toBe(1050);
  await type(brenna, "money", "+999999999");
  expect([brenna.system.money, notice()]).toEqual([1050, expect.stringContaining("999")]);
});

it("adds to an item's figures, but sets a modifier", async () => {
  const [torch, folk] = await brenna.createEmbeddedDocuments("Item", [
    { name: "Wick", type: "gear", system: { quantity: 3, bulk: 0.1 } },
    { name: "Folk", type: "ancestry", system: { offsets: { agility: 1 } } },
  ]);
  await type(torch, "quantity", "+2");
  await type(torch, "bulk", "+0,2");
  await type(folk, "offsets.agility", "+2");
  expect([torch.system.quantity, torch.system.bulk, folk.system.offsets.agility]).toEqual([5, 0.3, 2]);
});
