import { sourceLabel } from "../apps/words.ts";
import { effectsGiving } from "../data/actor/vitals.ts";
import { derivedStatusId } from "../play/changes/derived-statuses.ts";
import { GAMES } from "../rules/games/index.ts";
import { derivableSources } from "../rules/creature/derived-statuses.ts";
import type { Ruleset } from "../rules/games/ruleset.ts";
import { term } from "../i18n.ts";
import { ADDED_PREFIX, isAddedKey } from "../rules/house-rules/additions.ts";
import { rulesetOf } from "../settings.ts";
import { followGames } from "./games-in-play.ts";

const FATIGUE_ICON = "systems/realmspire/icons/tired-eye.svg";
const LOAD_ICON = "systems/realmspire/icons/weight.svg";
const OVERLOAD_ICON = "systems/realmspire/icons/weight-crush.svg";

/** Replaces Foundry's conditions, which the rules would not know. Every game's exist; the token HUD offers those in play. */
export function registerStatuses(): void {
  let shown: readonly Ruleset[] = [];
  let isTranslated = false;
  let ours: Set<string> | undefined;
  const register = (): void => {
    const games = [...shown, ...Object.keys(GAMES).flatMap((id) => rulesetOf(id) ?? [])];
    const all = [
      ...games.flatMap((ruleset) => switchStatuses(ruleset, shown.includes(ruleset))),
      // A name with a level in it has no key of its own, so these wait for the translations.
      ...(isTranslated ? games : []).flatMap((ruleset) =>
        derivableSources(ruleset).map((source) => derivedStatus(ruleset, source)),
      ),
    ];
    // The first time, all that is there is Foundry's; after that, what is not ours is a module's.
    const added = CONFIG.statusEffects.filter(
      ({ id }) => ours?.has(id) === false && !all.some((status) => status.id === id),
    );
    ours = new Set(all.map(({ id }) => id));
    // Foundry 14's list also has an index by id, which a new array would lack and which `splice` does not keep up.
    for (const id of CONFIG.statusEffects.map((status) => status.id)) Reflect.deleteProperty(CONFIG.statusEffects, id);
    CONFIG.statusEffects.splice(0);
    CONFIG.statusEffects.push(...all.filter((status) => all.find(({ id }) => id === status.id) === status), ...added);
  };
  CONFIG.specialStatusEffects.BLIND = "blinded";
  followGames((games) => {
    shown = games;
    register();
  });
  Hooks.once("i18nInit", () => {
    isTranslated = true;
    register();
  });
  Hooks.on("renderTokenHUD", (hud, html) => {
    const actor = (hud as foundry.applications.hud.TokenHUD).object?.actor;
    if (actor) markGivenConditions(actor, html);
  });
}

/** Foundry marks only a status's own effect as active, and a click on an unmarked status would switch it on. */
function markGivenConditions(actor: Actor.Implementation, hud: HTMLElement): void {
  for (const id of actor.statuses) {
    if (effectsGiving(actor, id).length > 0)
      hud.querySelector(`[data-status-id="${CSS.escape(id)}"]`)?.classList.add("active");
  }
}

function switchStatuses(ruleset: Ruleset, isShown: boolean): CONFIG.StatusEffect[] {
  return Object.entries(ruleset.conditions)
    .filter(([, rule]) => rule.healthShare === undefined)
    .map(([id, { icon }]) => ({
      id,
      _id: isAddedKey(id) ? addedEffectId(id) : id.padEnd(16, "0").slice(0, 16),
      name: isAddedKey(id) ? term(ruleset, `condition.${id}`) : `REALMSPIRE.Games.${ruleset.id}.condition.${id}`,
      img: icon,
      ...(!isShown && { hud: false }),
    }));
}

/** The keys of a GM's conditions may begin alike, so the whole key goes into the id, as a 53-bit hash. */
function addedEffectId(key: string): string {
  const hash = key
    .split("")
    .reduce((sum, letter) => (sum * 131n + BigInt(letter.charCodeAt(0))) % 9007199254740881n, 0n);
  return ADDED_PREFIX + hash.toString(36).padStart(11, "0");
}

function derivedStatus(ruleset: Ruleset, source: string): CONFIG.StatusEffect {
  const id = derivedStatusId(source);
  const _id = id.replaceAll("-", "").padEnd(16, "X").slice(0, 16);
  return { id, _id, name: sourceLabel(ruleset, source), img: iconOf(ruleset, source), hud: false };
}

function iconOf({ conditions }: Ruleset, source: string): string | undefined {
  const [kind, key = ""] = source.split(".");
  if (kind === "fatigue") return FATIGUE_ICON;
  if (kind === "load") return key === "1" ? LOAD_ICON : OVERLOAD_ICON;
  return conditions[key]?.icon;
}
