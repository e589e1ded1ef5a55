import { isRecord } from "../rules/records.ts";
import { DAY, HOUR, MINUTE } from "../rules/time.ts";
import { dataForChanges } from "./effect-changes.ts";
import { isFoundry14 } from "./generation.ts";

type Data = Readonly<Record<string, unknown>>;

const SECONDS_IN = { seconds: 1, minutes: MINUTE, hours: HOUR, days: DAY, months: 30 * DAY, years: 365 * DAY };

export function foundryGeneration(): number {
  return game.release.generation;
}

/** The newest generation of Foundry whose documents can be read here. */
export function newestReadableGeneration(): number {
  return Math.max(foundryGeneration(), 14);
}

/** Foundry 14 reads the effects of 13, but 13 would drop the changes and the duration of an effect from 14. */
export function withReadableEffects<Value>(data: Value): Value {
  return isFoundry14() ? data : (converted(data, "") as Value);
}

function converted(value: unknown, key: string): unknown {
  if (Array.isArray(value))
    return value.map((each) => (key === "effects" && isRecord(each) ? effectFor13(each) : converted(each, "")));
  if (!isRecord(value) || key === "flags") return value;
  return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, converted(inner, name)]));
}

function effectFor13(effect: Data): Data {
  const { system, duration, start, showIcon: _, ...rest } = effect;
  if (!isRecord(system) || !Array.isArray(system.changes)) return effect;
  const { changes, ...ownSystem } = system;
  const { value, units } = isRecord(duration) ? duration : ({} as Data);
  const { time, round, turn, combat } = isRecord(start) ? start : ({} as Data);
  const factor = SECONDS_IN[units as keyof typeof SECONDS_IN] as number | undefined;
  const length = typeof value === "number" && (factor ? { seconds: value * factor } : { [String(units)]: value });
  return {
    ...rest,
    system: ownSystem,
    ...dataForChanges((changes as Data[]).map(changeFor13)),
    duration: { ...length, startTime: time, startRound: round, startTurn: turn, combat },
  };
}

function changeFor13({ key, type, value, priority }: Data): Parameters<typeof dataForChanges>[0][number] {
  const text = typeof value === "string" ? value : JSON.stringify(value ?? "");
  const negated = Number.isFinite(Number(text)) ? String(-Number(text)) : `-(${text})`;
  const name = typeof type === "string" ? type : "add";
  return {
    key: key as string,
    priority: priority as number | null,
    ...(name === "subtract" ? { type: "add", value: negated } : { type: name, value: text }),
  };
}
