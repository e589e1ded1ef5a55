export const [HEDDA, CORIN, YSOLDE] = ["Hedda Stonewall", "Corin Larch", "Ysolde Marrow"];
export const [ORK, WOLF] = ["Ork Raider", "Wolf"];

/** Runs in the GM's page. Each picture starts from the same world, so it is the same whichever others are taken. */
export async function setStage({ party, foes }) {
  for (const collection of [game.combats, game.messages, game.scenes, game.actors, game.items]) {
    const ids = collection.map(({ id }) => id);
    if (ids.length > 0) await collection.documentClass.deleteDocuments(ids);
  }
  await game.settings.set("realmspire", "houseRules", { houseRules: 1, games: {} });
  if (game.time.worldTime) await game.time.advance(-game.time.worldTime);

  const take = async (pack, names) => {
    const all = await game.packs.get(`realmspire.${pack}`).getDocuments();
    const found = names.map((name) => all.find((actor) => actor.name === name));
    return found.map((actor) => game.actors.fromCompendium(actor, { clearFolder: true }));
  };
  const player = game.users.getName("player1");
  const ownership = { [player.id]: CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER };
  const heroes = (await take("characters", party)).map((data) => ({ ...data, ownership }));
  const actors = await Actor.createDocuments([...heroes, ...(await take("npcs", foes))]);
  await player.update({ character: actors[0].id });

  const scene = await Scene.create({ name: "Forest Road", active: true });
  // The first of the party stands next to the foes, and the others well back.
  const places = [
    { x: 1000, y: 0 },
    { x: 0, y: 0 },
    { x: 400, y: 100 },
    { x: 1100, y: 0 },
    { x: 1100, y: 100 },
  ];
  const tokens = actors.map(async (actor, index) =>
    (await actor.getTokenDocument({ ...places[index], texture: { src: actor.img } })).toObject(),
  );
  await scene.createEmbeddedDocuments("Token", await Promise.all(tokens));
}

/** Runs in a page. */
export async function closeWindows() {
  const windows = [...foundry.applications.instances.values()].filter((each) => each.hasFrame);
  await Promise.all(windows.map((each) => each.close({ animate: false })));
}

/** Runs in a page. Gives macros' usual handles to the code that sets a picture up. */
export function addHandles() {
  globalThis.actorOf = (name) => canvas.scene.tokens.getName(name).actor;
  globalThis.fromPack = async (pack, names) => {
    const all = await game.packs.get(`realmspire.${pack}`).getDocuments();
    const found = names.map((name) => all.find((item) => item.name === name));
    return found.map((item) => game.items.fromCompendium(item, { clearFolder: true }));
  };
}
