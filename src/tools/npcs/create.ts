import { requireWritable } from "../../play/base/checks.ts";
import { Refusal } from "../../rules/refusal.ts";

/** One write for the lot. If Foundry or a module turns any away, none is kept, so that trying again makes no twins. */
export async function createNpcs(data: readonly object[]): Promise<Actor.Stored[]> {
  requireWritable();
  if (!game.user.isGM) throw new Refusal("gmOnly");
  const created = ((await Actor.implementation.createDocuments(data as Actor.CreateData[])) ?? []) as Actor.Stored[];
  if (created.length === data.length) return created;
  await Actor.implementation.deleteDocuments(created.map(({ id }) => id));
  throw new Refusal("notSaved");
}
