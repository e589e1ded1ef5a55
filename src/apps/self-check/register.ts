export function registerSelfCheck(): void {}
