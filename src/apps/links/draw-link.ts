import { counted, t } from "../../i18n.ts";
import { PHYSICAL } from "../../rules/combat/hit.ts";
import { Refusal } from "../../rules/refusal.ts";
import { worldRuleset } from "../../settings.ts";
import { damageTypeName } from "../abilities/words.ts";
import { modifierText } from "../words.ts";
import { readLink, type DiceLink, type TestLink } from "./read-link.ts";

const ICONS = { test: "fa-dice-d20", damage: "fa-burst", heal: "fa-heart" };

/** An anchor, since Foundry disables every button on a sheet that the user may only read. */
export function drawLink(command: string, words: string, label: string | undefined): HTMLElement {
  try {
    const link = readLink(command, words, null);
    const element = draw("a", ICONS[link.kind], label ?? describe(link));
    Object.assign(element, { role: "button", tabIndex: 0 });
    Object.assign(element.dataset, { command, words, ...(label && { tooltipText: describe(link) }) });
    return element;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const text = t("Link.broken", { link: label ?? `/${command}${words.slice(0, 60)}`, problem: error.message });
    const element = draw("span", "fa-link-slash", text);
    element.classList.add("rs-broken");
    return element;
  }
}

function describe(link: TestLink | DiceLink): string {
  if (link.kind === "test") {
    const modifiers = link.modifiers.map((value) => modifierText(worldRuleset(), value));
    const required = link.required ? [counted("Test.successes", link.required)] : [];
    return [
      [link.title, ...modifiers].join(" "),
      ...required,
      ...(link.dc === undefined ? [] : [`${t("Test.dc")} ${link.dc}`]),
    ].join(", ");
  }
  const traits = (["magic", "ignoreArmor"] as const).filter((trait) => link[trait]).map((trait) => t(`Link.${trait}`));
  const amount = link.dice.replaceAll("*", "×");
  return [
    t(`Link.${link.kind}`, { dice: link.type === PHYSICAL ? amount : `${amount} ${damageTypeName(link.type)}` }),
    ...traits,
  ].join(", ");
}

function draw(tag: "a" | "span", icon: string, text: string): HTMLElement {
  // oxlint-disable-next-line no-restricted-globals -- Foundry turns the element into text, so it needs no window of its own.
  const page = document;
  const element = Object.assign(page.createElement(tag), { className: "realmspire rs-inline" });
  element.append(Object.assign(page.createElement("i"), { className: `fa-solid ${icon}`, ariaHidden: "true" }), text);
  return element;
}
