import type { PlayableActor } from "../../data/types.ts";
import { t } from "../../i18n.ts";
import { rollDamage } from "../../play/actions/roll-damage.ts";
import { test } from "../../play/actions/test.ts";
import type { TestRequest } from "../../play/cards/questions.ts";
import { requirePlayable } from "../../play/base/checks.ts";
import { Refusal } from "../../rules/refusal.ts";
import { selectedActors, targetedActors } from "../canvas/chosen-tokens.ts";
import { askTest } from "../dialogs/ask-test.ts";
import { readLink, type TestLink } from "./read-link.ts";

export async function followLink(command: string, words: string, keys: { shiftKey: boolean }): Promise<void> {
  const link = readLink(command, words, null);
  if (link.kind !== "test") {
    const { kind, dice: formula, type, ignoreArmor, magic } = link;
    const targeted = targetedActors();
    await rollDamage(null, {
      kind,
      formula,
      type,
      ignoreArmor,
      magic,
      targets: targeted.length > 0 ? targeted : chosenActors(),
    });
    return;
  }

  const actors = chosenActors();
  if (actors.length === 0) throw new Refusal("nobodyChosen");
  // Read for each actor before anyone rolls: a custom skill has its own key on each, or is missing.
  const tests = actors.map((actor) => [actor, requestFor(readLink(command, words, actor) as TestLink)] as const);
  for (const [actor, given] of tests) {
    const request = await askTest(actor, given, { shiftKey: keys.shiftKey || actors.length > 1 });
    if (request) await test(actor, request);
  }
}

/** The selected tokens' actors, or else the user's character. */
function chosenActors(): PlayableActor[] {
  const selected = selectedActors();
  const { character } = game.user;
  return selected.length > 0 || !character ? selected : [requirePlayable(character)];
}

function requestFor({ skill, attribute, modifiers, required, dc }: TestLink): TestRequest {
  const labelled = modifiers.map((value) => ({
    label: t(typeof value === "number" ? "Test.difficulty" : "Test.circumstance"),
    value,
  }));
  return { skill, attribute, required, dc, modifiers: labelled };
}
