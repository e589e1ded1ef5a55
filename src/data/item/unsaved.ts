/** An item that belongs to nobody and is never stored. It is made from a copy, so the data stays as it was. */
export function unsavedItem(data: object): Item.Implementation {
  return new Item.implementation(structuredClone(data) as Item.CreateData);
}
