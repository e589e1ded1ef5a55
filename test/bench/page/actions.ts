import { ACTIONS, cast } from "../../play/actions-table.ts";
import { placeGoblins } from "../../support/crowd.ts";

function throwDice(seed, faces = []) {
  preview.unloadDice();
  preview.seedDice(seed);
  preview.loadDice(...faces);
}

export async function prepareAction(name, goblins) {
  // The preview draws its whole token list for every write.
  await foundry.applications.instances.get("scene").close();
  await placeGoblins(goblins);
  throwDice(1, ACTIONS[name].preparedDice);
  await ACTIONS[name].prepare?.(cast());
}

export const loadActionDice = (name) => throwDice(2, ACTIONS[name].dice);

/** Gives nothing back, since a document cannot leave the page. */
export async function runAction(name) {
  await ACTIONS[name].run(cast());
}
