export async function packed(pack, name) {
  return (await game.packs.get(`realmspire.${pack}`).getDocuments()).find((item) => item.name === name);
}

/** Copies an item from a compendium onto an actor, and returns the copy. */
export async function gain(actor, pack, name) {
  await game.realmspire.acquire(await packed(pack, name), actor);
  return actor.items.getName(name);
}
