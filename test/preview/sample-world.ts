// The party that the preview opens with. It uses Foundry's globals, as a GM's macro would.

const scores = (...values) => {
  const keys = ["strength", "endurance", "agility", "perception", "intellect", "willpower", "charisma", "luck"];
  return Object.fromEntries(keys.map((key, index) => [key, { score: values[index] }]));
};

const ranks = (skills) => Object.fromEntries(Object.entries(skills).map(([key, rank]) => [key, { rank }]));

export async function createSampleWorld() {
  const equipment = await game.packs.get("realmspire.equipment").getDocuments();
  const item = (identifier, system = {}) => {
    const data = game.items.fromCompendium(
      equipment.find((entry) => entry.system.identifier === identifier),
      { clearFolder: true },
    );
    return { ...data, system: { ...data.system, ...system } };
  };
  const held = (identifier) => item(identifier, { carry: "equipped" });
  const ownedBy = (name) => ({ [game.users.getName(name).id]: CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER });

  const [brenna, tamsin, goblin] = await Actor.createDocuments([
    {
      name: "Brenna Ashdown",
      type: "character",
      img: "systems/realmspire/icons/woman-elf-face.svg",
      ownership: ownedBy("player1"),
      system: {
        attributes: scores(14, 12, 10, 9, 8, 10, 9, 8),
        skills: ranks({ fightingStyle: 2, athletics: 2, command: 1, intimidation: 1, survival: 1 }),
        origin: { realm: "Talamh" },
        money: 42,
      },
      items: [
        held("longsword"),
        held("round-shield"),
        held("chain-shirt"),
        held("backpack"),
        item("dagger"),
        item("torch", { quantity: 3 }),
      ],
    },
    {
      name: "Tamsin Reed",
      type: "character",
      img: "systems/realmspire/icons/cowled.svg",
      ownership: ownedBy("player2"),
      system: {
        attributes: scores(7, 9, 14, 12, 11, 8, 9, 10),
        skills: ranks({ stealth: 2, dodge: 2, fightingStyle: 1, observation: 1, sleightOfHand: 1 }),
        origin: { realm: "Gaia" },
        money: 65,
      },
      items: [held("shortbow"), item("arrow"), item("dagger"), held("leather-armor"), item("healing-potion")],
    },
    {
      name: "Goblin",
      type: "npc",
      img: "systems/realmspire/icons/goblin-head.svg",
      system: {
        attributes: scores(8, 6, 12, 10, 6, 6, 5, 4),
        skills: ranks({ fightingStyle: 1, dodge: 1, stealth: 1 }),
      },
      items: [held("spear")],
    },
  ]);
  await game.users.getName("player1").update({ character: brenna.id });
  await game.users.getName("player2").update({ character: tamsin.id });
  await Item.createDocuments([item("mace"), item("rope"), item("healing-potion")]);

  const scene = await Scene.create({ name: "Forest Road", active: true });
  const placed = [brenna, tamsin, goblin, goblin].map(async (actor, index) => {
    // In a square, so that each is in reach of all.
    const place = { x: 100 * Math.floor(index / 2), y: 100 * (index % 2) };
    const token = await actor.getTokenDocument({ ...place, texture: { src: actor.img } });
    return token.toObject();
  });
  await scene.createEmbeddedDocuments("Token", await Promise.all(placed));
}
