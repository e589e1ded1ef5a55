import { isFoundry14 } from "./generation.ts";

interface Foundry14Data {
  operators: { ForcedDeletion: new () => object };
}

/** The piece of an update that removes a key from a record. */
export function deletionOf(key: string): Record<string, never> {
  const update = isFoundry14()
    ? { [key]: new (foundry.data as unknown as Foundry14Data).operators.ForcedDeletion() }
    : { [`-=${key}`]: null };
  return update as Record<string, never>;
}
