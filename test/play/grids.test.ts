// The map's rules through the real commands, on each kind of grid but squares, which their own files cover.
import { beforeEach, describe, expect, it } from "vitest";
import { startParty } from "../support/fight.ts";

/** `line` is a direction in which the spaces of the grid follow one another, in degrees clockwise from the east. */
const GRIDS = [
  { name: "odd rows of hexes", type: 2, line: 60 },
  { name: "even rows of hexes", type: 3, line: 0 },
  { name: "odd columns of hexes", type: 4, line: 90 },
  { name: "even columns of hexes", type: 5, line: 30 },
  { name: "no grid", type: 0, line: 17 },
];

describe.each(GRIDS)("on $name", ({ type, line }) => {
  let tokens, brenna, tamsin, goblin, twin, scene, settle, api, middle;

  /** The point that is so many spaces from the middle, along the line or at an angle to it. */
  function at(spaces, turn = 0, from = middle) {
    const radians = ((line + turn) * Math.PI) / 180;
    return { x: from.x + Math.cos(radians) * spaces * 100, y: from.y + Math.sin(radians) * spaces * 100 };
  }
  const put = (token, { x, y }) =>
    token.update({ x: Math.round(x - scene.grid.sizeX / 2), y: Math.round(y - scene.grid.sizeY / 2) }).then(settle);
  const spacesFrom = (point, token) =>
    Math.hypot(token.getCenterPoint().x - point.x, token.getCenterPoint().y - point.y) / 100;

  /** A wall across the line, from so many spaces on its left to so many on its right. */
  function buildWall(spaces, left, right) {
    const c = [at(left, -90, at(spaces)), at(right, 90, at(spaces))].flatMap(({ x, y }) => [x, y].map(Math.round));
    return scene.createEmbeddedDocuments("Wall", [{ c }]).then(([wall]) => wall);
  }

  async function learn(ability) {
    const abilities = [{ id: "use", outcomes: [{ kind: "damage", amount: "1", ignoreArmor: true }], ...ability }];
    return (await brenna.createEmbeddedDocuments("Item", [{ name: "Knack", type: "perk", system: { abilities } }]))[0];
  }

  async function modifiers() {
    const { system } = await api.strike(brenna, { targets: goblin });
    return system.sides[0].test.modifiers.flatMap(({ id, label }) => (id.startsWith("given.") ? label : []));
  }

  beforeEach(async () => {
    ({ tokens, brenna, tamsin, goblin, twin, settle } = await startParty());
    [scene, api] = [tokens[0].parent, game.realmspire];
    await scene.update({ "grid.type": type });
    middle = scene.grid.getCenterPoint({ i: 12, j: 12 });
    for (const [index, point] of [middle, at(-1), at(1), at(2, 60)].entries()) await put(tokens[index], point);
  });

  it("each shape catches whom it should", async () => {
    const caught = async (area, options = { aim: tokens[2] }) => {
      const { system } = await api.useItem(await learn({ area }), options);
      const named = Object.entries({ brenna, tamsin, goblin, twin });
      return named.flatMap(([name, { uuid }]) =>
        system.sides.slice(1).some(({ actor }) => actor === uuid) ? name : [],
      );
    };
    expect(await caught({ shape: "line", size: 5 })).toEqual(["goblin"]);
    expect(await caught({ shape: "cone", size: 3, angle: 90 })).toEqual(["goblin"]);
    expect(await caught({ shape: "cone", size: 3, angle: 120 })).toEqual(["goblin", "twin"]);
    expect(await caught({ shape: "circle", size: 1 })).toEqual(["brenna", "goblin"]);
    expect(await caught({ shape: "circle", size: 2 })).toEqual(["brenna", "tamsin", "goblin", "twin"]);
    expect(await caught({ shape: "emanation", size: 1 }, {} as never)).toEqual(["tamsin", "goblin"]);
    await buildWall(0.5, 3, 0.5);
    expect(await caught({ shape: "cone", size: 3, angle: 120 })).toEqual(["twin"]);
  });

  it("an ally flanks only from the far side, and within reach", async () => {
    const from = (point) => put(tokens[1], point).then(modifiers);
    expect(await from(at(2))).toEqual(["Flanking"]);
    expect(await from(at(1, 60, at(1)))).toEqual([]);
    expect(await from(at(3))).toEqual([]);
  });

  it("a wall gives cover in part or in full", async () => {
    await put(tokens[2], at(5));
    expect(await modifiers()).toEqual([]);
    await buildWall(4, 3, 0);
    expect(await modifiers()).toEqual(["Cover"]);
    await buildWall(4, 0, 3);
    expect(await modifiers()).toEqual(["Full cover"]);
  });

  it("a push goes straight back, stops at a wall, and is undone", async () => {
    const gust = await learn({ targets: "one", outcomes: [{ kind: "push", distance: "3" }] });
    const shove = async () => api.apply(await api.useItem(gust, { targets: goblin }));
    const card = await shove();
    expect(spacesFrom(at(4), tokens[2])).toBeLessThan(0.03);
    await api.undo(card);
    expect(spacesFrom(at(1), tokens[2])).toBeLessThan(0.01);
    await buildWall(2.5, 3, 3);
    await shove();
    expect(spacesFrom(at(2), tokens[2])).toBeLessThan(0.11);
  });

  it("a pull from between two lines of the grid ends next to its user", async () => {
    await put(tokens[2], at(3, -60, at(3)));
    const hook = await learn({ targets: "one", outcomes: [{ kind: "push", way: "toward", distance: "9" }] });
    await api.apply(await api.useItem(hook, { targets: goblin }));
    expect(Math.abs(spacesFrom(middle, tokens[2]) - 1)).toBeLessThan(0.11);
  });

  it("a push stops short of another token", async () => {
    await put(tokens[3], at(4));
    const gust = await learn({ targets: "one", outcomes: [{ kind: "push", distance: "3" }] });
    await api.apply(await api.useItem(gust, { targets: goblin }));
    expect(spacesFrom(at(3), tokens[2])).toBeLessThan(0.11);
  });

  it("a zone catches one who passes through it, and not one who passes by", async () => {
    await api.useItem(await learn({ area: { shape: "circle", size: 0.5 }, zone: {} }), { aim: at(5) });
    await put(tokens[2], at(9));
    await put(tokens[3], at(7, 0, at(2, 60)));
    expect([goblin, twin].map(({ system: { pools } }) => pools.health.max - pools.health.value)).toEqual([1, 0]);
  });
});
