/** Strikes with a weapon, casts a spell or uses gear, as a click on the sheet does. */
export async function useItem(_item: Item.Implementation, _keys: { shiftKey: boolean }): Promise<void> {}
