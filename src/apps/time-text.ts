import { counted, t } from "../i18n.ts";
import { DAY, HOUR, MINUTE } from "../rules/time.ts";

/** `5 hours`, `3 days`. */
export function lengthText(seconds: number): string {
  if (seconds % DAY === 0) return counted("Time.days", seconds / DAY);
  return seconds % HOUR === 0
    ? counted("Time.hours", seconds / HOUR)
    : counted("Time.minutes", Math.round(seconds / MINUTE));
}

export function timeLeftText(seconds: number): string {
  if (seconds <= 0) return t("Effect.over");
  if (seconds < 60) return counted("Effect.left.seconds", seconds);
  const minutes = Math.ceil(seconds / 60);
  return minutes < 120
    ? counted("Effect.left.minutes", minutes)
    : t("Effect.hoursLeft", { count: Math.round(minutes / 60) });
}
