// What auras and reactions cost on a full scene. These cases run in the sample world.
import { cast, createCombat } from "../../play/actions-table.ts";
import { fillScene } from "../../support/crowd.ts";
import { action, changed, click, find, opened, ourWindows, quiet, sheetOf } from "./hands.ts";

export async function prepareScene(haveAbilities) {
  // The preview draws its whole token list for every write.
  await foundry.applications.instances.get("scene").close();
  await fillScene(haveAbilities);
}

/** A case would otherwise pass by timing abilities that take no part. */
function requireShown(element, names) {
  const missing = names.filter((name) => !element.textContent.includes(name));
  if (missing.length > 0) throw new Error(`These take no part: ${missing.join(", ")}.`);
}

async function odds() {
  const { brenna, foes } = cast();
  foes[0].token.object.setTarget(true);
  const control = action(await sheetOf(brenna, "play"), "playItem", /Longsword/);
  const { element } =
    ourWindows().find((app) => app.element.querySelector(".rs-odds")) ?? (await opened(() => click(control, false)));
  requireShown(element, ["Banner", "Gloom"]);
  const box = find(element, "input[type=checkbox]");
  return () => changed(find(element, ".rs-odds"), () => box.click());
}

/** Brenna hits a goblin, who defends in vain. In a fight she pays an Action Point, and her last hit lands. */
async function strike(haveAbilities, inFight) {
  const { api, brenna, foes, card, tokens, combat } = cast();
  if (haveAbilities && card?.type === "strike") requireShown(find(document, "#chat .chat-message"), ["Guard Foe"]);
  if (inFight && !combat) await (await createCombat({ tokens: [tokens[0], foes[0].token] })).startCombat();
  if (inFight) {
    for (const actor of [brenna, foes[0]]) await api.setPool(actor, "actions", 2);
    await foes[0].update({ "system.overrides.health": 900 });
  }
  // The cards on screen follow a change after a pause.
  await new Promise((resolve) => setTimeout(resolve, 50));
  preview.unloadDice();
  // The 4 is the damage, or a reroll of the defence that still loses.
  preview.loadDice(10, 19, 4);
  return () => api.strike(brenna, { targets: foes[0], weapon: brenna.items.getName("Longsword"), anyway: true });
}

const strikeCases = (name, inFight) =>
  [true, false].map((haveAbilities) => [
    `${name} among 50 tokens, ${haveAbilities ? 10 : "none"} with abilities`,
    { haveAbilities, prepare: () => strike(haveAbilities, inFight), finish: quiet },
  ]);

export const AMONG_BYSTANDERS = {
  "Odds among 50 tokens, 10 with abilities": { haveAbilities: true, prepare: odds },
  ...Object.fromEntries([...strikeCases("Strike", false), ...strikeCases("Strike in a fight", true)]),
};
