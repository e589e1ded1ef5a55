import { kept } from "../double/kept.ts";
import { createSampleWorld } from "../preview/sample-world.ts";
import { createWorld, generation, startWorld } from "./world.ts";

async function buildSample() {
  const { world, settle } = await startWorld();
  await createSampleWorld();
  await settle();
  return world.snapshot();
}

/** The sample party and its two unlinked goblins, on the GM's client. */
export async function startParty() {
  const snapshot = await kept(`sample ${generation}`, buildSample);
  const started = await startWorld({ world: createWorld({ snapshot }) });
  const tokens = game.scenes.contents[0].tokens.contents;
  const [brenna, tamsin, goblin, twin] = tokens.map((token) => token.actor);
  return { ...started, tokens, brenna, tamsin, goblin, twin };
}

/** A combat that has not begun. Unless they are to roll, the tokens act in the order given. */
export async function createCombat(tokens, { rolling = false } = {}) {
  const combat = await Combat.create({ active: true });
  const combatants = tokens.map(({ id, actorId, parent }, index) => {
    return { tokenId: id, actorId, sceneId: parent.id, initiative: rolling ? null : 20 - index };
  });
  await combat.createEmbeddedDocuments("Combatant", combatants);
  return combat;
}
