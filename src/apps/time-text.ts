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
  if (minutes < 120) return counted("Effect.left.minutes", minutes);
  const hours = Math.floor(minutes / 60);
  return minutes % 60 === 0
    ? t("Effect.hoursLeft", { count: hours })
    : t("Effect.hoursAndMinutesLeft", { hours, minutes: minutes % 60 });
}
