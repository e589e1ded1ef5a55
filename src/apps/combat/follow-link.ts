import type { PlayableActor } from "../../documents/actor.ts";
import { t } from "../../i18n.ts";
import { playable, Refusal } from "../../play/refusal.ts";
import type { TestRequest } from "../../play/test-request.ts";
import { test } from "../../play/test.ts";
import { askTest } from "../dialogs/ask-test.ts";
import { readLink, type TestLink } from "./read-link.ts";

export async function followLink(command: string, words: string, keys: { shiftKey: boolean }): Promise<void> {
  const actors = chosenActors();
  const link = readLink(command, words, null);
  if (link.kind !== "test") return;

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
  const selected = canvas.tokens?.controlled.flatMap(({ actor }) => (actor?.isCreature() ? [actor] : [])) ?? [];
  const { character } = game.user;
  return [...new Set<unknown>(selected.length > 0 || !character ? selected : [character])].map((actor) =>
    playable(actor),
  );
}

function requestFor({ skill, attribute, modifiers, required }: TestLink): TestRequest {
  const labelled = modifiers.map((value) => ({
    label: t(typeof value === "number" ? "Test.difficulty" : "Test.circumstance"),
    value,
  }));
  return { skill, attribute, required, modifiers: labelled };
}
