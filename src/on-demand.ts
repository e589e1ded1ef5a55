import { Refusal } from "./rules/refusal.ts";

type Later<Module> = {
  readonly [Name in keyof Module]: Module[Name] extends (...args: never[]) => Promise<unknown>
    ? Module[Name]
    : Module[Name] extends (...args: infer Args) => infer Result
      ? (...args: Args) => Promise<Awaited<Result>>
      : never;
};

/**
 * Stands in for a module's functions, and loads the module when one of them is first called. Calls begin in the order
 * in which they were made, because all of them wait on one promise.
 */
export function onDemand<Module extends object>(load: () => Promise<Module>): Later<Module> {
  let loading: Promise<Module> | undefined;
  const refuse = (error: unknown): never => {
    console.error(error);
    loading = undefined;
    throw new Refusal("notLoaded");
  };
  return new Proxy({} as Later<Module>, {
    get:
      (_, name) =>
      async (...args: unknown[]): Promise<unknown> => {
        const module = await (loading ??= load().catch(refuse));
        return (module[name as keyof Module] as (...args: unknown[]) => unknown)(...args);
      },
  });
}
