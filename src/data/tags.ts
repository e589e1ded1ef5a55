/** The free tags of an item or a creature. A module's type has none. */
export function storedTags({ system }: { readonly system: object }): readonly string[] {
  return (system as { tags?: string[] | null }).tags ?? [];
}
