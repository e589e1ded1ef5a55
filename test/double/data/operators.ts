import { bareKey, isPlain } from "../changes.ts";
import type { Source } from "../protocol.ts";
import { session } from "../session.ts";
import { deprecated } from "../strict.ts";

const values = new WeakMap<object, unknown>();

export class DataFieldOperator {
  constructor(value?: unknown) {
    values.set(this, value);
  }

  static get(value: unknown): unknown {
    return value instanceof DataFieldOperator ? values.get(value) : value;
  }

  static create(value?: unknown): DataFieldOperator {
    return new this(value);
  }
}

export class ForcedDeletion extends DataFieldOperator {}
export class ForcedReplacement extends DataFieldOperator {}

function mapEntries(changes: Source, transform: (key: string, value: any) => [string, unknown]): Source {
  return Object.fromEntries(Object.entries(changes).map(([key, value]) => transform(key, value)));
}

/** From this generation's notation for deleting and replacing a key, to the one that travels. */
export function encodeOperators(changes: Source): Source {
  return mapEntries(changes, (key, value) => {
    if (key !== bareKey(key)) deprecated(session.generation, `The update key "${key}"`);
    if (value instanceof ForcedDeletion) return [`-=${key}`, null];
    if (value instanceof ForcedReplacement) return [`==${key}`, values.get(value)];
    return [key, isPlain(value) ? encodeOperators(value) : value];
  });
}

export function decodeOperators(changes: Source): Source {
  if (session.generation < 14) return changes;
  return mapEntries(changes, (key, value) => {
    if (key.startsWith("-=")) return [bareKey(key), new ForcedDeletion()];
    if (key.startsWith("==")) return [bareKey(key), new ForcedReplacement(value)];
    return [key, isPlain(value) ? decodeOperators(value) : value];
  });
}
