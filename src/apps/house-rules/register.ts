export function registerHouseRules(): void {}
