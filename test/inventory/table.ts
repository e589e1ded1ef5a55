import { USER_IDS } from "../double/server.ts";
import { startWorld } from "../support/world.ts";

export const LOOSE = { container: null, carry: "carried" };

export const gear = (name, quantity = 1, system = {}) => ({ name, type: "gear", system: { quantity, ...system } });
export const bag = (name, system = {}) => ({ name, type: "container", system });

const NAMES = ["ann", "bob", "ogre", "chest"];

/** The actors as the running client has them. Ann is player1's, Bob is player2's, and the chest is open to both. */
export function cast() {
  const [goblin, twin] = game.scenes.active.tokens.map((token) => token.actor);
  return { ...Object.fromEntries(NAMES.map((name) => [name, game.actors.getName(name)])), goblin, twin };
}

export async function setTable(goblinItems = []) {
  const started = await startWorld();
  const [base] = await Actor.createDocuments([
    { name: "goblin", type: "npc", items: goblinItems },
    { name: "ann", type: "character", ownership: { [USER_IDS.player1]: 3 } },
    { name: "bob", type: "character", ownership: { [USER_IDS.player2]: 3 } },
    { name: "ogre", type: "npc", prototypeToken: { actorLink: true } },
    { name: "chest", type: "loot", ownership: { default: 2 } },
  ]);
  const scene = await Scene.create({ name: "Cave", active: true });
  const tokens = await Promise.all([0, 100].map(async (x) => (await base.getTokenDocument({ x })).toObject()));
  await scene.createEmbeddedDocuments("Token", tokens);
  await started.settle();
  return { ...started, ...cast() };
}

export const stock = (actor, ...items) => actor.createEmbeddedDocuments("Item", items);

/** Each stack as "Sack/Rope 2", in alphabetical order. */
export function stacks(actor) {
  const path = (item) => {
    const parent = actor.items.get(actor.system.placements.get(item.id).parent);
    return parent ? `${path(parent)}/${item.name}` : item.name;
  };
  return actor.items.map((item) => `${path(item)} ${item.system.quantity}`).toSorted();
}

/** Another user's client, as the GM's sees it: it sends requests, and gets "done" or the reason for a refusal. */
export function remote(world, user) {
  const connection = world.connect(user);
  const answers = new Map();
  connection.onMessage(({ type, data }) => type === "socket" && answers.get(data.id)?.(data.reason ?? data.kind));
  return (command, payload, id = foundry.utils.randomID()) =>
    new Promise((resolve) => {
      answers.set(id, resolve);
      const data = { kind: "ask", id, to: game.user.id, command, payload };
      connection.send({ type: "socket", channel: "system.realmspire", data });
    });
}

export const handing = (item, to, quantity?) => ({
  from: item.actor.uuid,
  to: to.uuid,
  what: { item: item.id, quantity },
  place: LOOSE,
});

/** Makes a later write fail: the next one if `skip` is 0. Returns a function that calls it off, and tells if it struck. */
export function failAfter(world, skip, mode, counts = (_write) => true) {
  let left = skip;
  let armed = true;
  world.failNext((write) => armed && counts(write) && left-- === 0, mode);
  return () => {
    armed = false;
    return left < 0;
  };
}

/** Logs in again, and waits until what was left half done has been finished. */
export async function rejoin(world, user = "gm") {
  const started = await startWorld({ world, user });
  await started.settle();
  return cast();
}
