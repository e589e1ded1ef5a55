import type { PlayableActor } from "../../data/types.ts";
import { t } from "../../i18n.ts";
import { rollDamage } from "../../play/actions/roll-damage.ts";
import type { TestRequest } from "../../play/cards/questions.ts";
import { Refusal } from "../../rules/refusal.ts";
import { selectedActors, targetedActors } from "../canvas/chosen-tokens.ts";
import { actorsMeant } from "../canvas/meant-actors.ts";
import { testEach } from "../dialogs/ask-test.ts";
import { receiversOf } from "../dialogs/start-use.ts";
import { readLink, type TestLink } from "./read-link.ts";

export async function followLink(command: string, words: string, keys: { shiftKey: boolean }): Promise<void> {
  const link = readLink(command, words, null);
  if (link.kind !== "test") {
    const { kind, dice: formula, type, ignoreArmor, magic } = link;
    const [roller = null] = link.needsRoller ? await chosenActors() : [];
    const targets = await targetsOfLink(kind);
    if (targets) await rollDamage(roller, { kind, formula, type, ignoreArmor, magic, targets });
    return;
  }
  if (selectedActors().length === 0 && !game.user.character) throw new Refusal("nobodyChosen");
  // The link is read for each actor, because a custom skill has its own key on each, or is missing.
  await testEach(await chosenActors(), (actor) => requestFor(readLink(command, words, actor) as TestLink), keys);
}

/** The user's targets, or else those whom they act for. Healing asks before it goes to a foe. Null if they back out. */
async function targetsOfLink(kind: "damage" | "heal"): Promise<PlayableActor[] | null> {
  const targeted = targetedActors();
  if (targeted.length > 0 && kind === "damage") return targeted;
  const chosen = await chosenActors();
  if (targeted.length === 0) return chosen;
  return chosen[0] ? receiversOf(chosen[0], t("Blow.heal"), false) : targeted;
}

/** The selected tokens' actors, or else the user's character. */
async function chosenActors(): Promise<PlayableActor[]> {
  const selected = selectedActors();
  const { character } = game.user;
  return selected.length > 0 || !character ? selected : actorsMeant(character);
}

function requestFor({ skill, attribute, modifiers, required, dc }: TestLink): TestRequest {
  const labelled = modifiers.map((value) => ({
    label: t(typeof value === "number" ? "Test.difficulty" : "Test.circumstance"),
    value,
  }));
  return { skill, attribute, required, dc, modifiers: labelled };
}
