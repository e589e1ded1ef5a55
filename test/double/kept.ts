/** Made once for a process or a page. Under Vitest each client has its own copy of every module, and of its variables. */
export function kept<T>(name: string, create: () => T): T {
  return ((globalThis as any)[Symbol.for(`double.${name}`)] ??= create());
}
