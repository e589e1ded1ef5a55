import { shiftPool } from "../../play/actions/pools.ts";
import { requireNumber } from "../../play/commands/refusal.ts";
import { readTypedNumber } from "../../rules/text/typed-number.ts";
import { labelOf, rangeOf } from "./fields.ts";

const POOL = /^system\.pools\.(\w+)\.value$/;

interface Sheet {
  readonly document: { readonly _source: object };
  saveField(name: string, value: number): Promise<unknown>;
}

/** On a sheet, `+5` means five more. Only a modifier, which is signed by nature, is set to it. */
export function isGain({ name, value, dataset: { kind, min } }: HTMLInputElement): boolean {
  if (kind !== "number" || !name.startsWith("system.")) return false;
  return (Number(min) >= 0 || POOL.test(name)) && /^[\s\p{Cf}]*[+＋]/u.test(value);
}

/** Adds to the number as it is now, which may not be the one that was drawn. */
export async function saveGain(sheet: Sheet, control: HTMLInputElement): Promise<unknown> {
  const { name, value, defaultValue, placeholder } = control;
  const [range, label] = [rangeOf(control), labelOf(control)];
  const gain = readTypedNumber(value) ?? Number.NaN;
  // Text that differs from what was drawn would count as still being typed, and so outlive the redraw.
  control.value = defaultValue;
  const { document: subject } = sheet;
  const pool = POOL.exec(name)?.[1];
  if (pool) return shiftPool(subject as Actor.Implementation, pool, gain);

  requireNumber(gain, { ...range, min: 0 }, label);
  const stored: unknown = foundry.utils.getProperty(subject._source, name);
  const present = typeof stored === "number" ? stored : (readTypedNumber(defaultValue || placeholder) ?? 0);
  return sheet.saveField(name, requireNumber(Number((present + gain).toFixed(range.places)), range, label));
}
