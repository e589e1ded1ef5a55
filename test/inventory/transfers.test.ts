import { beforeEach, describe, expect, test, vi } from "vitest";
import { generation, takeErrors } from "../support/world.ts";
import { USER_IDS } from "../double/server.ts";
import { bag, cast, failAfter, gear, handing, rejoin, remote, setTable, stacks, stock } from "./table.ts";

let world, settle, ann, bob, ogre, chest, goblin, twin, api;

beforeEach(async () => {
  vi.spyOn(console, "warn").mockReturnValue();
  ({ world, settle, ann, bob, ogre, chest, goblin, twin } = await setTable([gear("Spear")]));
  api = game.realmspire;
});

test("a transfer moves, both ways between every two kinds of actor (fault 5)", async () => {
  const actors = [ann, ogre, chest, goblin, twin];
  const count = (actor) => actor.items.getName("Gem")?.system.quantity ?? 0;
  for (const from of actors) {
    for (const to of actors.filter((other) => other !== from)) {
      const [gem] = await stock(from, gear("Gem", 5));
      await api.give(gem, to, 2);
      expect([count(from), count(to)]).toEqual([3, 2]);
      await api.give(gem, to);
      expect([count(from), count(to), actors.map(count).reduce((a, b) => a + b)]).toEqual([0, 5, 5]);
      await to.items.getName("Gem").delete();
    }
  }
});

test("two unlinked tokens of one actor are two actors, and their original is out of reach (fault 4)", async () => {
  await api.give(goblin.items.getName("Spear"), twin);
  expect([goblin, twin, twin.token.baseActor].map(stacks)).toEqual([[], ["Spear 2"], ["Spear 1"]]);
  await expect(api.give(twin.items.getName("Spear"), twin.token.baseActor)).rejects.toThrow("Select the one");
});

test("a macro gives and gets for the unlinked token that a sheet would mean", async () => {
  const base = goblin.token.baseActor;
  const [rope] = await stock(ann, gear("Rope", 2));
  twin.token.object.control();
  await api.give(rope, base, 1);
  await api.give(base.items.getName("Spear"), ann);
  expect([goblin, twin, base].map(stacks)).toEqual([["Spear 1"], ["Rope 1"], ["Spear 1"]]);
  await twin.token.delete();
  await api.give(rope, base);
  expect([goblin, base].map(stacks)).toEqual([["Rope 1", "Spear 1"], ["Spear 1"]]);
});

test("only identical, unworn, empty things merge", async () => {
  await stock(
    bob,
    gear("Rope"),
    gear("Ring", 1, { carry: "equipped" }),
    gear("Key"),
    gear("Idol"),
    bag("Sack"),
    bag("Box"),
  );
  const [sack] = await stock(ann, bag("Sack"), bag("Box"), gear("Rope"), gear("Ring"), gear("Key", 1, { bulk: 2 }));
  await stock(ann, { ...gear("Idol"), effects: [{ name: "Luck" }] }, gear("Pin", 1, { container: sack.id }));
  await api.takeAll(ann, bob);
  expect(stacks(ann)).toEqual([]);
  expect(stacks(bob).join()).toBe("Box 2,Idol 1,Idol 1,Key 1,Key 1,Ring 1,Ring 1,Rope 2,Sack 1,Sack 1,Sack/Pin 1");
});

test("a container travels with its contents, and what was worn arrives carried", async () => {
  const [pack, pouch, gem] = await stock(ann, bag("Pack", { carry: "equipped" }), bag("Pouch"), gear("Gem", 3));
  await api.pack(pouch, pack);
  await api.pack(gem, pouch);
  await api.give(pack, goblin);
  expect([stacks(ann), stacks(goblin)]).toEqual([[], ["Pack 1", "Pack/Pouch 1", "Pack/Pouch/Gem 3", "Spear 1"]]);
  expect(goblin.items.getName("Pack").isInUse).toBe(false);
});

test.each([[0], [-1], [1.5], ["2"], [NaN], [4]])(
  "a quantity of %s is refused and nothing is written",
  async (quantity) => {
    const [rope] = await stock(ann, gear("Rope", 3));
    const before = world.writes.length;
    await expect(api.give(rope, bob, quantity)).rejects.toThrow(/whole number|not that many/);
    expect(world.writes).toHaveLength(before);
  },
);

test("what cannot be given says why, and a hook can stop the rest", async () => {
  const [rope, spell] = await stock(ann, gear("Rope"), { name: "Spark", type: "spell" });
  await expect(api.give(rope, ann)).rejects.toThrow(/both the giver and the receiver/);
  await expect(api.give(rope, null)).rejects.toThrow(/does not exist/);
  await expect(api.give(spell, bob)).rejects.toThrow(/not a piece of equipment/);
  await expect(api.giveMoney(ann, bob, 1)).rejects.toThrow(/not have enough Galleons/);
  Hooks.once("realmspire.preGive", () => false);
  await expect(api.give(rope, bob)).rejects.toThrow(/realmspire.preGive/);
  expect(stacks(bob)).toEqual([]);
});

describe("rights", () => {
  test("a player gives to anyone, and takes only from their own actors and open loot", async () => {
    const ask = remote(world, "player1");
    const [[mine], [theirs], [found]] = await Promise.all(
      [ann, bob, chest].map((actor) => stock(actor, gear("Gem", 2))),
    );
    expect(await ask("handOver", handing(mine, ogre, 1))).toBe("done");
    expect(await ask("handOver", handing(theirs, ann))).toBe("notOwner");
    expect(
      await ask("copyItems", { to: ann.uuid, items: [found.uuid], pay: false, place: handing(mine, ann).place }),
    ).toBe("heldAlready");
    expect(await ask("removeItem", { actor: chest.uuid, item: found.id, withContents: true })).toBe("notOwner");
    expect(await ask("pileLoot", [goblin.token.uuid])).toBe("gmOnly");
    expect(await ask("handOver", handing(found, ann, 1))).toBe("done");
    await chest.update({ ownership: { default: 1 } });
    expect(await ask("handOver", handing(found, ann, 1))).toBe("lootClosed");
    expect([ann, bob, ogre, chest].map(stacks)).toEqual([["Gem 2"], ["Gem 2"], ["Gem 1"], ["Gem 1"]]);
  });

  test("of two who reach for one item, one gets it; a repeated request does nothing", async () => {
    const [one, two] = [remote(world, "player1"), remote(world, "player2")];
    const [gem, coin] = await stock(chest, gear("Gem"), gear("Coin", 9));
    expect(await Promise.all([one("handOver", handing(gem, ann)), two("handOver", handing(gem, bob))])).toEqual([
      "done",
      "noItem",
    ]);
    for (const answer of ["done", "done"])
      expect(await two("handOver", handing(coin, bob, 2), "sameRequestTwice")).toBe(answer);
    expect([ann, bob, chest].map(stacks)).toEqual([["Gem 1"], ["Coin 2"], ["Coin 7"]]);
  });

  test("with no GM, a player moves what they own, and the rest is refused", async () => {
    await ogre.update({ ownership: { [USER_IDS.player1]: 3 } });
    await stock(ann, gear("Rope", 3));
    ({ ann, bob, ogre } = await rejoin(world, "player1"));
    const rope = ann.items.getName("Rope");
    await expect(game.realmspire.give(rope, bob)).rejects.toThrow(/needs a GM/);
    const card = await game.realmspire.give(rope, ogre, 1);
    expect([ann, bob, ogre].map(stacks)).toEqual([["Rope 2"], [], ["Rope 1"]]);
    await game.realmspire.undoTransfer(card);
    expect([ann, ogre].map(stacks)).toEqual([["Rope 3"], []]);
  });

  test("a forged card takes nothing from another's actor", async () => {
    const [gem] = await stock(bob, gear("Gem"));
    ({ ann, bob } = await rejoin(world, "player1"));
    const goods = [{ id: gem.id, name: "Gem", img: "", quantity: 1, contents: [] }];
    const system = { from: { uuid: ann.uuid }, to: { uuid: bob.uuid }, goods };
    const { id } = await ChatMessage.create({ type: "transfer", system });

    ({ ann, bob } = await rejoin(world));
    await expect(game.realmspire.undoTransfer(game.messages.get(id))).rejects.toThrow(/does not exist/);
    expect(await remote(world, "player1")("handBack", id)).toBe("noActor");
    expect(stacks(bob)).toEqual(["Gem 1"]);
  });

  test("a card cannot hand back less than nothing", async () => {
    await bob.update({ "system.money": 50 });
    await stock(bob, gear("Gem", 5));
    const [gem] = await stock(ann, gear("Gem"));
    ({ ann, bob } = await rejoin(world, "player1"));
    const post = (terms) =>
      ChatMessage.create({ type: "transfer", system: { from: { uuid: bob.uuid }, to: { uuid: ann.uuid }, ...terms } });
    const { id } = await post({ money: -50 });
    expect(await post({ goods: [{ id: gem.id, name: "Gem", img: "", quantity: -4, contents: [] }] })).toBeUndefined();
    expect(takeErrors().map(String)).toEqual([expect.stringMatching(/invalid/)]);

    ({ ann, bob } = await rejoin(world));
    expect([await remote(world, "player1")("handBack", id), bob.system.money]).toEqual(["nothingToTake", 50]);
  });
});

describe("the card", () => {
  test("goes to those concerned, and the receiver undoes it once", async () => {
    const [rope] = await stock(ogre, gear("Rope", 5));
    await stock(ann, gear("Rope", 1));
    const card = await api.give(rope, ann, 2);
    expect(card.whisper.toSorted()).toEqual([USER_IDS.gm, USER_IDS.gm2, USER_IDS.player1]);
    expect(await remote(world, "player2")("handBack", card.id)).toBe("notOwner");
    const ask = remote(world, "player1");
    expect(await Promise.all([ask("handBack", card.id), ask("handBack", card.id)])).toEqual(["done", "alreadyDone"]);
    expect([ogre, ann].map(stacks)).toEqual([["Rope 5"], ["Rope 1"]]);
  });

  test("cannot be undone once the goods are gone, or a container holds something else", async () => {
    const [rope, sack] = await stock(ann, gear("Rope", 2), bag("Sack"));
    await ann.update({ "system.money": 5 });
    const cards = [await api.give(rope, bob), await api.give(sack, bob), await api.giveMoney(ann, bob, 5)];
    await api.shiftQuantity(bob.items.getName("Rope"), -1);
    await api.pack(bob.items.getName("Rope"), bob.items.getName("Sack"));
    await api.giveMoney(bob, ogre, 1);
    for (const card of cards) await expect(api.undoTransfer(card)).rejects.toThrow(/no longer has all/);
  });
});

const MOVES = {
  "a new stack": [() => api.give(ann.items.getName("Gem"), bob), ["Rope 4"], ["Gem 1", "Rope 1"], 9],
  "a merge": [() => api.give(ann.items.getName("Rope"), bob, 3), ["Gem 1", "Rope 1"], ["Rope 4"], 9],
  money: [() => api.giveMoney(ann, bob, 4), ["Gem 1", "Rope 4"], ["Rope 1"], 5],
  "a split": [() => api.split(ann.items.getName("Rope"), 1), ["Gem 1", "Rope 1", "Rope 3"], ["Rope 1"], 9],
};

describe.each(Object.keys(MOVES))("%s happens whole or not at all (fault 5)", (name) => {
  const [move, mine, theirs, money] = MOVES[name];
  const state = () => {
    const actors = cast();
    return [stacks(actors.ann), stacks(actors.bob), actors.ann.system.money, actors.bob.system.money];
  };
  const before = [["Gem 1", "Rope 4"], ["Rope 1"], 9, 0];
  const after = [mine, theirs, money, 9 - money];

  beforeEach(async () => {
    await stock(ann, gear("Gem"), gear("Rope", 4));
    await stock(bob, gear("Rope"));
    await ann.update({ "system.money": 9 });
    await settle();
  });

  test.each(["reject", "undefined"])("when one write after another fails with %s", async (mode) => {
    // A split is a journal, two items and the journal's end. The others have a card, and write to two actors.
    for (const skip of name === "money" ? [0, 1] : [0, 1, 2]) {
      failAfter(world, skip, mode);
      await expect(move()).rejects.toThrow(/could not be saved/);
      expect(state()).toEqual(before);
    }
    await move();
    expect(state()).toEqual(after);
  });

  test.each([
    [0, "disconnect", before],
    [0, "disconnectAfter", after],
    [1, "disconnectAfter", after],
    [2, "disconnectAfter", after],
  ])("when the GM drops out after write %i, and another takes over", async (skip, mode, expected) => {
    failAfter(world, skip, mode);
    void move();
    await settle();
    const actors = await rejoin(world, "gm2");
    expect(state()).toEqual(expected);
    expect([actors.ann, ...game.messages].filter((each) => each.getFlag("realmspire", "journal"))).toEqual([]);
  });
});

test("an interrupted transfer leaves no copy, though its receiver passes the goods on", async () => {
  const [gem] = await stock(ann, gear("Gem", 2));
  world.failNext(({ action, documentName }) => action === "delete" && documentName === "Item", "disconnect");
  void api.give(gem, bob);
  await settle();
  ({ bob } = await rejoin(world, "player2"));
  await game.realmspire.shiftQuantity(bob.items.getName("Gem"), -1);
  ({ ann, bob } = await rejoin(world));
  expect([ann, bob].map(stacks)).toEqual([[], ["Gem 1"]]);
});

describe("loot", () => {
  test("money is split evenly, and the remainder stays", async () => {
    await chest.update({ "system.money": 11 });
    expect(await api.splitMoney(chest, [ann, bob, goblin, ann])).toBe(3);
    expect([chest, ann, bob, goblin, twin].map(({ system }) => system.money)).toEqual([2, 3, 3, 3, 0]);
    await expect(api.splitMoney(chest, [ann, bob, goblin])).rejects.toThrow(/too little/);
  });

  test("tokens become one open pile, without their teeth", async () => {
    await stock(goblin, { name: "Bite", type: "weapon", system: { bulk: 0, natural: true } });
    await stock(twin, gear("Spear"));
    await api.setCarry(twin.items.getName("Spear"), "equipped");
    await goblin.update({ "system.money": 3 });
    await twin.update({ "system.money": 4 });
    const pile = await api.pileLoot([goblin.token, twin.token.object]);
    expect([stacks(pile), pile.system.money, pile.ownership.default]).toEqual([["Spear 3"], 7, 2]);
    expect(canvas.scene.tokens.map(({ actor }) => actor.uuid)).toEqual([pile.uuid]);
    expect(stacks(game.actors.getName("goblin"))).toEqual(["Spear 1"]);
  });

  test.runIf(generation === 14)("the pile stands on the level where they fell", async () => {
    await goblin.token.update({ level: "cellar0000000000" });
    const pile = await api.pileLoot([goblin.token]);
    expect(pile.getActiveTokens(true, true).map(({ level }) => level)).toEqual(["cellar0000000000"]);
  });

  test("an NPC that fights on at 0 is not among the defeated", async () => {
    const { pileDefeated } = await import("../../src/apps/sheets/inventory/pile-button.ts");
    const system = { ruleset: "unboundTales", pools: { health: { value: 0 } } };
    const brute = await Actor.create({ name: "Brute", type: "npc", system });
    await canvas.scene.createEmbeddedDocuments("Token", [(await brute.getTokenDocument()).toObject()]);
    await expect(pileDefeated()).rejects.toMatchObject({ reason: "noneDefeated" });
  });

  test("a token whose items could not be moved stays", async () => {
    world.failNext(({ action, documentName }) => action === "create" && documentName === "Actor");
    await expect(api.pileLoot([goblin.token])).rejects.toThrow(/could not be saved/);
    expect(stacks(cast().goblin)).toEqual(["Spear 1"]);
  });
});
