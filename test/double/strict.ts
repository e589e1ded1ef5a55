// Promises, JSON, Handlebars and the test runner look these up on any object they are handed.
const PROBES = new Set(
  "then toJSON toHTML constructor $$typeof asymmetricMatch nodeType tagName hasAttribute _isMockFunction length".split(
    " ",
  ),
);

export function isProbe(key: string | symbol): boolean {
  return typeof key === "symbol" || PROBES.has(key) || key.startsWith("@@");
}

export function notModelled(name: string): never {
  throw new Error(`${name} is not modelled by the Foundry double. Look up what Foundry does, then add it.`);
}

/** Reading a member that `object` lacks throws. Adding one is allowed, as a system adds `game.<id>`. */
export function strict<T extends object>(name: string, object: T): T {
  return new Proxy(object, {
    get(target, key, receiver) {
      if (key in target || isProbe(key)) return Reflect.get(target, key, receiver);
      return notModelled(`${name}.${String(key)}`);
    },
  });
}

/** Call this where a member that Foundry 14 deprecates is used. It does nothing on 13. */
export function deprecated(generation: number, name: string): void {
  if (generation >= 14) throw new Error(`${name} is deprecated in Foundry 14.`);
}
