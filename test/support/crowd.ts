/** Leaves the sample world's scene with this many goblins. It uses only Foundry's globals, so the benchmark runs it too. */
export async function placeGoblins(count: number): Promise<void> {
  const scene = game.scenes.active;
  const goblins = scene.tokens.filter(({ actorLink }) => !actorLink);
  const more = Array.from({ length: count - goblins.length }, (_, x) => ({
    ...goblins[0].toObject(),
    x: 100 * x,
    y: 100,
  }));
  await scene.createEmbeddedDocuments("Token", more);
  await scene.deleteEmbeddedDocuments(
    "Token",
    goblins.slice(count).map(({ id }) => id),
  );
}

const [FRIENDLY, HOSTILE] = [1, -1];

const aura = (value) => ({ when: "beforeTest", within: 10, outcomes: [{ kind: "modifier", value }] });
const GUARD = { when: "whenHit", within: 2, prices: [{ pool: "stamina" }], outcomes: [{ kind: "intercept" }] };
const WORD = { when: "afterTest", within: 10, uses: { back: "combat" }, outcomes: [{ kind: "reroll" }] };

/**
 * Each side has these five. Its auras cancel out, so that they change no result. The foes are NPCs, so their Word acts
 * by itself at the first failed test, and spends its use.
 */
const ABILITIES = { Banner: aura("1"), Gloom: aura("-1"), Guard: GUARD, Shield: GUARD, Word: WORD };

/** Fills the scene to 50 tokens: the two characters, 38 goblins and 10 bystanders, who have an ability each or none. */
export async function fillScene(haveAbilities) {
  await placeGoblins(38);
  const bystanders = [FRIENDLY, HOSTILE].flatMap((disposition) =>
    Object.entries(ABILITIES).map(([name, ability]) => ({
      name: `${name} ${disposition === FRIENDLY ? "Friend" : "Foe"}`,
      type: disposition === FRIENDLY ? "character" : "npc",
      prototypeToken: { actorLink: true, disposition },
      system: { attributes: { endurance: { score: 10 } }, overrides: { health: 20, stamina: 5 } },
      items: [
        { name, type: "perk", system: { abilities: haveAbilities ? [{ id: "a", whose: "ally", ...ability }] : [] } },
      ],
    })),
  );
  const actors = await Actor.createDocuments(bystanders);
  const tokens = await Promise.all(actors.map((actor) => actor.getTokenDocument({ x: 100, y: 100 })));
  await game.scenes.active.createEmbeddedDocuments(
    "Token",
    tokens.map((token) => token.toObject()),
  );
}
