import { isRecord, own } from "../records.ts";

/** The only lists that a path enters are tables of levels, and it names a level by its number, from 1. */
export function stepsFrom(node: unknown): string[] {
  if (Array.isArray(node)) return node.map((_, index) => `${index + 1}`);
  return isRecord(node) ? Object.keys(node) : [];
}

/** What a definition has at a path such as `fatigue/levels/2/tests`. */
export function valueAt(root: unknown, path: string): unknown {
  return path.split("/").reduce(stepInto, root);
}

/** A copy that shares all but the way to the new value. With no value, the last key is left out. */
export function withValue<Root>(root: Root, path: string, value: unknown): Root {
  const [step = "", ...rest] = path.split("/");
  const next = rest.length > 0 ? withValue(stepInto(root, step), rest.join("/"), value) : value;
  if (Array.isArray(root)) return root.with(Number(step) - 1, next) as Root;
  const copy: Record<string, unknown> = { ...root, [step]: next };
  if (next === undefined) delete copy[step];
  return copy as Root;
}

export function isUnder(path: string, branch: string): boolean {
  return `${path}/`.startsWith(`${branch}/`);
}

function stepInto(node: unknown, step: string): unknown {
  if (Array.isArray(node)) return node[Number(step) - 1];
  return isRecord(node) ? own(node, step) : undefined;
}
