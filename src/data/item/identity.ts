import { identifierFor } from "../../rules/text/fold.ts";
import type { Named } from "../../rules/text/references.ts";

/** It reads the true name, since an unidentified arrow still fits its bow. */
export function namedOf({ _source: { name }, system }: Item.Implementation): Named {
  return { name, identifier: (system as { identifier?: string }).identifier ?? "" };
}

/** What an item is, whatever it is called. One with no identifier of its own goes by its name. */
export function identifierOf(item: Item.Implementation): string {
  const { name, identifier } = namedOf(item);
  return identifier || identifierFor(name);
}

/** The identifier that an item must keep through a change of name, because others ask for it by that name. */
export function identifierToKeep(item: Item.Implementation): string | undefined {
  const { name, identifier } = namedOf(item);
  if (identifier) return undefined;
  const wanted = identifierFor(name);
  const isAskedFor = [...game.items, ...(item.actor?.items ?? [])].some((other: Item.Implementation) => {
    if (other.isType("perk")) return identifierFor(other.system.requires.perk) === wanted;
    return (
      other.isType("weapon") && [wanted, wanted.replace(/s$/, "")].includes(identifierFor(other.system.ammunition))
    );
  });
  return wanted && isAskedFor ? wanted : undefined;
}

/** Foundry's Duplicate gives the copy another name. It is the start of a new item, and must not pass for the old. */
export function isDuplicate(item: Item.Implementation): boolean {
  const source = item._source._stats?.duplicateSource;
  return (
    !!source &&
    !item.actor &&
    game.items.some(({ uuid, _source }) => uuid === source && _source.name !== item._source.name)
  );
}
