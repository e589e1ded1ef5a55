import { foundryVersion } from "../../compat/generation.ts";
import { t, term } from "../../i18n.ts";
import { worldRuleset } from "../../settings.ts";
import type { Result } from "./run.ts";

/** What takes a second client, the canvas or a person's eyes. */
const UNTRIED = ["relay", "otherViews", "turnEvents", "clock", "canvas", "houseRules", "books", "detached", "looks"];

export function checkLabel(key: string): string {
  const [name, id] = key.split(".");
  return t(`SelfCheck.check.${name}`, id ? { game: term({ id }, "name") } : {});
}

export function untriedLabels(): string[] {
  return UNTRIED.map((key) => t(`SelfCheck.untried.${key}`));
}

export function summaryOf(results: readonly Result[]): string {
  const count = (wanted: Result["verdict"]): number => results.filter(({ verdict }) => verdict === wanted).length;
  return t("SelfCheck.summary", { passed: count("passed"), failed: count("failed"), skipped: count("skipped") });
}

/** Text for a public bug report. It names no user, world or document, and the server's address is taken out of errors. */
export function reportOf(results: readonly Result[]): string {
  const modules = game.modules.filter(({ active }) => active).map(({ id, version }) => `${id} ${version}`);
  const lines = [
    t("SelfCheck.versions", { system: game.system.version, foundry: foundryVersion(), game: worldRuleset().id }),
    t("SelfCheck.browser", { browser: navigator.userAgent }),
    t("SelfCheck.modules", { modules: modules.join(", ") || t("Common.none") }),
    summaryOf(results),
    "",
    ...results.flatMap(({ key, verdict, details }) => [
      `${t(`SelfCheck.verdict.${verdict}`)}: ${key}`,
      ...details.map((detail) => `    ${detail.replaceAll(/\b(?:http|ws)s?:\/\/\S*?(?=\/systems\/|\s|$)/g, "…")}`),
    ]),
    "",
    `${t("SelfCheck.untriedTitle")}: ${UNTRIED.join(", ")}`,
  ];
  return lines.join("\n");
}
