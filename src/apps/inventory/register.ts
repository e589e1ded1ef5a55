export function registerInventory(): void {}
