// These functions run in the page, as a GM's macro would, so they can use nothing else of this file.

/** Fills the world with one of everything in a game. `mark` ends every name and label that a user could have typed. */
export async function furnish({ id, skill, attribute, mark }) {
  const api = game.realmspire;
  await game.settings.set("realmspire", "ruleset", id);
  await api.houseRules.set({ "skills/riding": { name: `Riding${mark}`, attributes: [attribute] } });
  const player = game.users.getName("player1");
  await player.update({ name: `Ann${mark}` });

  const effect = (name, key) => ({ name: name + mark, changes: [{ key, mode: 0, value: "2" }] });
  const item = (name, type, system = {}, more = {}) => ({ name: name + mark, type, system, ...more });
  const [pack, equipped] = [foundry.utils.randomID(), { carry: "equipped" }];
  const abilities = [
    {
      id: "roar",
      name: `Roar${mark}`,
      targets: "several",
      provided: `it echoes${mark}`,
      tags: { none: ["self.prone"] },
      prices: [{ pool: "health", upTo: 3 }],
      uses: { back: "recharge" },
      resist: { skill: attribute },
      outcomes: [{ kind: "damage", amount: `1d${mark}` }, { kind: "effect", duration: "2" }, { kind: "reroll" }],
    },
  ];
  const items = [
    item("Sword", "weapon", equipped, { effects: [effect("Keen", "realmspire.test.all")] }),
    item("Mail", "armor", equipped),
    item("Pack", "container", {}, { _id: pack }),
    item("Rope", "gear", { container: pack }),
    item("Salve", "gear", {
      quantity: 3,
      abilities: [{ id: "use", targets: "one", usesUpItem: true, outcomes: [{ kind: "heal", amount: "1d4" }] }],
    }),
    item("Spark", "spell", { memorised: true }),
    item("Tough", "perk", { abilities }, { effects: [effect("Hide", "realmspire.damageTaken.fire")] }),
    item("Elf", "ancestry"),
  ];
  const actor = (name, type, system = {}) => ({
    name: name + mark,
    type,
    items: type === "loot" ? items.slice(0, 5) : items,
    ownership: { [player.id]: type === "character" ? 3 : 1 },
    system: { ruleset: id, money: 40, origin: { realm: `Gaia${mark}` }, ...system },
  });
  const skills = skill
    ? { [skill]: { rank: 1 }, sailing: { rank: 1, label: `Sailing${mark}`, attributes: [attribute] } }
    : {};
  const [hero, novice, brute, chest] = await Actor.createDocuments([
    { ...actor("Mira", "character", { skills }), effects: [effect("Blessed", "realmspire.test.all")] },
    actor("Pip", "character"),
    actor("Ogre", "npc", { skills }),
    actor("Chest", "loot"),
  ]);
  await hero.update({ "system.creating": false });
  await player.update({ character: hero.id });

  const scene = await Scene.create({ name: `Cave${mark}`, active: true });
  const placed = [hero, brute].map(async (each, index) => (await each.getTokenDocument({ x: 100 * index })).toObject());
  const tokens = await scene.createEmbeddedDocuments("Token", await Promise.all(placed));
  const combat = await Combat.create({ active: true });
  const combatants = tokens.map((token) => ({ tokenId: token.id, actorId: token.actorId, sceneId: scene.id }));
  await combat.createEmbeddedDocuments("Combatant", combatants);
  const calling = await Item.create(item("Knight", "class", {}, { ownership: { default: 2 } }));
  const sword = hero.items.getName(`Sword${mark}`);
  Hooks.call("hotbarDrop", ui.hotbar, { type: "Item", uuid: sword.uuid }, 1);
  return {
    actors: { character: hero.uuid, creation: novice.uuid, npc: tokens[1].actor.uuid, loot: chest.uuid },
    others: Object.fromEntries([...hero.items, ...hero.effects, calling].map((each) => [each.type, each.uuid])),
  };
}

/** Posts every type of card that the game has, some of them half answered. */
export async function postCards({ actors, skill, attribute, mark, has }) {
  const api = game.realmspire;
  const [hero, brute, chest] = ["character", "npc", "loot"].map((kind) => foundry.utils.fromUuidSync(actors[kind]));
  const owned = (name) => hero.items.getName(name + mark);
  const note = `Rain${mark}`;
  const asked = { ...(skill ? { skill } : { attribute }), modifiers: [{ label: note, value: -1 }] };
  const against = has.dc ? { ...asked, dc: 12 } : asked;
  const targets = [brute];

  preview.seedDice(7);
  await api.test(hero, against);
  await api.test(hero, { attribute, modifiers: [{ label: note, value: has.edges ? "boon" : 5 }], visibility: "gm" });
  await api.contest(brute, [hero], asked);
  if (has.combat) await api.strike([brute], { targets: [hero], anyway: true });
  if (has.combat) await api.strike([hero], { targets, weapon: owned("Sword"), anyway: true });
  await api.apply(await api.rollDamage(hero, { formula: "1d4", title: `Trap${mark}`, targets }));
  await api.useItem(owned("Salve"), { targets: [hero], anyway: true });
  await api.request([hero, brute], against);
  await api.groupTest([hero, brute], against);
  if (has.burn) await api.offerBurn([hero], 1, { note });
  await api.groupAction([hero, brute], "damage", { amount: 3, note });
  await api.undo(await api.damage(hero, 3));
  await api.give(chest.items.getName(`Pack${mark}`), hero);
  await ChatMessage.create({ type: "welcome", content: "<p></p>" });
}

/** Brings about what the rarer questions ask about. */
export async function furnishForPrompts({ actors, mark }) {
  const [hero, brute] = [actors.character, actors.npc].map((uuid) => foundry.utils.fromUuidSync(uuid));
  await hero.createEmbeddedDocuments("Item", [{ name: `Sack${mark}`, type: "container" }]);
  await brute.token.update({ disposition: CONST.TOKEN_DISPOSITIONS.HOSTILE });
  brute.token.object.setTarget(true);
}
