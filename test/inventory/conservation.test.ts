import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { bag, cast, failAfter, gear, handing, LOOSE, rejoin, remote, setTable, stock } from "./table.ts";
import { runs } from "../support/runs.ts";

const RUNS = runs(3, 20);
const STEPS = 150;
const KINDS = "give give give race money all share split merge pack pack carry discard undo undo buy buy sell".split(
  " ",
);

const step = fc.record({
  kind: fc.constantFrom(...KINDS),
  picks: fc.array(fc.noBias(fc.nat(9999)), { minLength: 5, maxLength: 5 }),
  byPlayer: fc.boolean(),
  failures: fc.array(fc.tuple(fc.nat(4), fc.constantFrom("reject", "undefined")), { maxLength: 2 }),
  fails: fc.noBias(fc.nat(3)).map((roll) => roll === 0),
  dropOut: fc.option(fc.tuple(fc.integer({ min: 1, max: 3 }), fc.constantFrom("disconnect", "disconnectAfter"))),
  drops: fc.noBias(fc.nat(49)).map((roll) => roll === 0),
});

const pick = (list, number) => list[number % list.length];
const everyone = () => [...Object.values(cast()), game.actors.getName("shop")];

function totals() {
  const sums = { money: 0, Arrow: 0, Gem: 0, Spear: 0, Sack: 0, Box: 0 };
  for (const actor of everyone()) {
    sums.money += actor.system.money;
    for (const { name, system } of actor.items) sums[name] += system.quantity;
  }
  return sums;
}

/** The requests of one step, as [command, payload]. */
function requests(kind, [a, b, c, d, e]) {
  const actors = everyone();
  const item = pick(
    actors.flatMap((actor) => actor.items.contents),
    a,
  );
  const { actor } = item;
  const to = pick(actors, b);
  const quantity = c % 2 ? undefined : 1 + (d % item.system.quantity);
  const container = (on) => pick(on.itemTypes.container, e)?.id ?? null;
  const target = { actor: actor.uuid, item: item.id };
  const between = { from: pick(actors, a).uuid, to: to.uuid, place: LOOSE };
  const like = actor.items.filter((other) => other.name === item.name && other !== item);
  const trading = (goods, receiver) => {
    const wanted = 1 + (d % (goods?.system.quantity ?? 1));
    return [["trade", { from: goods?.actor.uuid, to: receiver.uuid, item: goods?.id, quantity: wanted, place: LOOSE }]];
  };
  const [shop, customer] = [game.actors.getName("shop"), pick(actors, c)];
  return {
    buy: [...trading(pick(shop.items.contents, a), customer), ...trading(pick(shop.items.contents, a), to)],
    sell: trading(item, shop),
    give: [
      ["handOver", { ...handing(item, to, quantity), place: { ...LOOSE, container: e % 3 ? null : container(to) } }],
    ],
    race: [b, d].map((number) => ["handOver", handing(item, pick(actors, number), quantity)]),
    money: [["handOver", { ...between, what: { money: 1 + (d % 30) } }]],
    all: [["handOver", { ...between, what: "all" }]],
    share: [["shareOut", { from: between.from, among: [b, c, d].map((number) => pick(actors, number).uuid) }]],
    split: [["arrangeItem", { ...target, quantity: 1 + (d % item.system.quantity) }]],
    merge: [["arrangeItem", { ...target, quantity, onto: (pick(like, b) ?? item).id }]],
    pack: [["arrangeItem", { ...target, quantity, place: { ...LOOSE, container: container(actor) } }]],
    carry: [
      ["arrangeItem", { ...target, quantity, place: { ...LOOSE, carry: pick(["equipped", "carried", "left"], b) } }],
    ],
    discard: item.system.quantity > 3 ? [] : [["removeItem", { ...target, withContents: c % 4 === 0 }]],
    undo: [["handBack", game.messages.contents.at(-1 - (b % 2))?.id ?? ""]],
  }[kind];
}

test(
  "every item and coin is conserved through random moves, failed writes, races and drop-outs",
  { timeout: 300_000 },
  async () => {
    for (const level of ["warn", "error"]) vi.spyOn(console, level).mockReturnValue();
    const seen = new Map();
    const note = (what) => seen.set(what, (seen.get(what) ?? 0) + 1);

    const play = async (steps) => {
      const { world } = await setTable([gear("Spear", 2)]);
      const shop = { isMerchant: true, markup: 15 };
      await Actor.create({ name: "shop", type: "loot", ownership: { default: 2 }, system: { shop } });
      for (const actor of everyone()) {
        await stock(
          actor,
          gear("Arrow", 20, { bulk: 0.05, price: 1 }),
          gear("Gem", 3, { price: 7 }),
          bag("Sack", { quantity: 2 }),
          bag("Box", { capacity: 5 }),
        );
        await actor.update({ "system.money": 50 });
      }
      const users = Object.fromEntries(["gm2", "player1", "player2"].map((name) => [name, remote(world, name)]));
      const expected = totals();

      for (const { kind, picks, byPlayer, fails, failures, drops, dropOut } of steps) {
        const asked = requests(kind, picks);
        const senders =
          byPlayer && picks[4] % 2 ? ["player1", "player2"] : ["gm2", pick(["player1", "player2"], picks[2])];
        const send = () => Promise.all(asked.map((request, index) => users[senders[index]](...request)));
        const before = kind === "discard" ? everyone().flatMap((actor) => actor.items.contents) : [];

        if (drops && dropOut && kind !== "discard") {
          const callOff = failAfter(world, ...dropOut);
          void send();
          await world.idle();
          if (callOff()) note("drop-out");
          await rejoin(world);
        } else {
          const callOffs = fails ? failures.map((failure) => failAfter(world, ...failure)) : [];
          const answers = await send();
          await world.idle();
          for (const callOff of callOffs) if (callOff()) note("failed write");
          for (const answer of answers) note(answer === "done" ? kind : answer);
          // Goods that are still owed count twice until then, so they are checked once the next command has finished the transfer.
          if (answers.includes("unfinished")) await users.gm2("handBack", "");
        }

        const deleted = before.filter(({ actor, id }) => !actor.items.has(id));
        if (deleted.length > 0 && !asked[0][1].withContents)
          expect(deleted.map(({ id }) => id)).toEqual([asked[0][1].item]);
        for (const { name, system } of deleted) expected[name] -= system.quantity;
        expect(totals()).toEqual(expected);
      }
      await rejoin(world);
      expect(totals()).toEqual(expected);
    };

    const steps = fc.array(step, { minLength: STEPS, maxLength: STEPS });
    await fc.assert(fc.asyncProperty(fc.noBias(steps), play), { seed: 4, numRuns: RUNS, endOnFailure: true });
    const rare = [...KINDS, "failed write", "drop-out", "notOwner", "noItem"].filter(
      (what) => (seen.get(what) ?? 0) < runs(1, 10),
    );
    expect(rare, "cases that the run hardly reached").toEqual([]);
  },
);
