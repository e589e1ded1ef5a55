import type { PlayableActor } from "../../data/types.ts";
import { test } from "../../play/actions/test.ts";
import type { TestRequest } from "../../play/cards/questions.ts";
import type { Values } from "./prompt.ts";
import { TestDialog, type Extras } from "./test-dialog.ts";

/** The request as the user completes it, or null if they back out. Shift takes it as it is. */
export async function askTest(
  actor: PlayableActor,
  request: TestRequest,
  { shiftKey }: { shiftKey: boolean },
): Promise<TestRequest | null> {
  if (shiftKey) return request;
  return new TestDialog(actor, request).ask();
}

/** The same, with further choices in the dialog, such as a Strike's grip. */
export async function askTestWith<More extends Values>(
  actor: PlayableActor,
  request: TestRequest,
  { shiftKey }: { shiftKey: boolean },
  extras: Extras<More>,
): Promise<(TestRequest & More) | null> {
  if (shiftKey) return { ...request, ...extras.values };
  const dialog = new TestDialog(actor, request, extras);
  const answer = await dialog.ask();
  return answer && { ...answer, ...dialog.more };
}

/** Tests each actor, with a dialog only if there is just one. All the requests are made before anyone rolls. */
export async function testEach(
  actors: readonly PlayableActor[],
  requestFor: (actor: PlayableActor) => TestRequest,
  keys: { shiftKey: boolean },
): Promise<void> {
  for (const [actor, given] of actors.map((each) => [each, requestFor(each)] as const)) {
    const request = await askTest(actor, given, { shiftKey: keys.shiftKey || actors.length > 1 });
    if (request) await test(actor, request);
  }
}
