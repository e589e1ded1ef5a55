import { ACTIONS, cast } from "../../play/actions-table.ts";
import { fillScene, placeGoblins } from "../../support/crowd.ts";

function throwDice(seed, faces = []) {
  preview.unloadDice();
  preview.seedDice(seed);
  preview.loadDice(...faces);
}

/** `crowd` is a number of goblins, or says whether the bystanders of a full scene have their abilities. */
export async function prepareAction(name, crowd) {
  // The preview draws its whole token list for every write.
  await foundry.applications.instances.get("scene").close();
  await (typeof crowd === "number" ? placeGoblins(crowd) : fillScene(crowd.haveAbilities));
  throwDice(1, ACTIONS[name].preparedDice);
  await ACTIONS[name].prepare?.(cast());
}

export const loadActionDice = (name) => throwDice(2, ACTIONS[name].dice);

/** Gives nothing back, since a document cannot leave the page. */
export async function runAction(name) {
  await ACTIONS[name].run(cast());
}
