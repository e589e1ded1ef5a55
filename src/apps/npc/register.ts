export function registerNpcTools(): void {}
