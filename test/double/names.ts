// Compares the names that the running double defines with those in the Foundry types.
import { join } from "node:path";
import ts from "typescript";
import { ROOT } from "../../scripts/files.ts";

const PACKAGE = join(ROOT, "node_modules/@league-of-foundry-developers/foundry-vtt-types");
const OF_EVERY_FUNCTION = new Set(["length", "name", "prototype", "constructor"]);
const KEYED_BY_SUBTYPE = new Set(["dataModels", "sheetClasses", "typeLabels"]);

let types: { checker: ts.TypeChecker; scope: ts.Type } | undefined;

function loadTypes() {
  const options = { target: ts.ScriptTarget.ESNext, module: ts.ModuleKind.Preserve, strict: true, types: [] };
  const program = ts.createProgram([join(PACKAGE, "src/index.d.mts")], options);
  const checker = program.getTypeChecker();
  const symbol = checker.resolveName("globalThis", undefined, ts.SymbolFlags.Value, false)!;
  return { checker, scope: checker.getTypeOfSymbol(symbol) };
}

const isClass = (value: unknown): value is Function => typeof value === "function" && /^class\b/.test(String(value));

/** A value's own names and those that it inherits from the double, each with the descriptor that holds it. */
function membersOf(value: object): Map<string, PropertyDescriptor> {
  const members = new Map<string, PropertyDescriptor>();
  const builtIn = [Object.prototype, Function.prototype, Map.prototype, EventTarget.prototype];
  for (let at = value; at && !builtIn.includes(at); at = Object.getPrototypeOf(at)) {
    if (at === HTMLElement || at === HTMLElement.prototype || at === FormData || at === FormData.prototype) break;
    for (const [name, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(at))) {
      const isOwnToJavaScript = typeof at === "function" ? OF_EVERY_FUNCTION.has(name) : name === "constructor";
      if (!isOwnToJavaScript && !members.has(name)) members.set(name, descriptor);
    }
  }
  return members;
}

/**
 * The names that the types lack, each once, by the first path that reaches it. Classes and namespaces are followed, and
 * each of `samples` is checked as an instance of its class, for the members that a constructor adds.
 */
export function unknownNames(roots: Record<string, unknown>, samples: object[] = []): string[] {
  const { checker, scope } = (types ??= loadTypes());
  const unknown = new Map<unknown, string>();
  const seen = new Set<unknown>();

  const variants = (type: ts.Type): ts.Type[] =>
    (type.isUnion() ? type.types : [type]).map((part) => checker.getApparentType(part));
  const typesOf = (holders: ts.Type[], name: string) =>
    holders.flatMap(variants).flatMap((holder) => {
      const symbol = holder.getProperty(name) ?? holder.symbol?.exports?.get(name as ts.__String);
      return symbol ? [checker.getTypeOfSymbol(symbol)] : [];
    });

  function checkMembers(path: string, value: object, holders: ts.Type[], follow: boolean): void {
    for (const [name, descriptor] of membersOf(value)) {
      const found = typesOf(holders, name);
      const identity = [descriptor.get, descriptor.value].find((held) => typeof held === "function") ?? path + name;
      if (found.length === 0 && !unknown.has(identity)) unknown.set(identity, path + name);
      if (found.length > 0 && follow && !KEYED_BY_SUBTYPE.has(name)) visit(path + name, readable(value, name), found);
    }
  }

  function visit(path: string, value: any, holders: ts.Type[]): void {
    if (seen.has(value)) return;
    if (isClass(value)) {
      seen.add(value);
      const instances = typesOf(holders, "prototype");
      checkMembers(`${path}.`, value, holders, false);
      checkMembers(`${path}#`, value.prototype, instances, false);
      for (const sample of samples.filter((each) => each.constructor === value))
        checkMembers(`${path}#`, sample, instances, false);
    } else if (typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Set)) {
      // A record's keys are data, and not names.
      if (
        holders.flatMap(variants).every((holder) => holder.getStringIndexType() || holder.getProperties().length === 0)
      )
        return;
      seen.add(value);
      checkMembers(`${path}.`, value, holders, Object.getPrototypeOf(value) === Object.prototype);
    }
  }

  checkMembers("", roots, [scope], true);
  return [...new Set(unknown.values())].toSorted();
}

function readable(holder: any, name: string): unknown {
  try {
    return holder[name];
  } catch (error) {
    if (String(error).includes("deprecated")) return undefined;
    throw error;
  }
}
