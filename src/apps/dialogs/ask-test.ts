import type { PlayableActor } from "../../documents/actor.ts";
import type { TestRequest } from "../../play/test-request.ts";

/** The request as the user completes it, or null if they back out. Shift takes it as it is. */
export async function askTest(
  actor: PlayableActor,
  request: TestRequest,
  { shiftKey }: { shiftKey: boolean },
): Promise<TestRequest | null> {
  if (shiftKey) return request;
  const { TestDialog } = await import("./test-dialog.ts");
  return new TestDialog(actor, request).ask();
}
