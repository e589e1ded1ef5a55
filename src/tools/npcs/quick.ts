import * as v from "valibot";
import { t, term } from "../../i18n.ts";
import { withHooks } from "../../play/base/hooks.ts";
import { readOptions } from "../../play/commands/options.ts";
import { requireNumber } from "../../play/base/checks.ts";
import { copyOf, stockOf, type Stock } from "../../play/inventory/library.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { TEXT_LENGTH_LIMIT } from "../../rules/limits.ts";
import { planNpc, type Outfit } from "../../rules/npcs/quick-npc.ts";
import { mapValues, own } from "../../rules/records.ts";
import { Refusal } from "../../rules/refusal.ts";
import { worldRuleset } from "../../settings.ts";
import { readied, type ItemData } from "../importer/catalogue.ts";
import { createNpcs } from "./create.ts";

export const GROUP_SIZE = { min: 1, max: 50 };

// Each value has a check of its own below, in the game's words.
const Anything = v.optional(v.unknown());
const Options = v.object({ role: Anything, powerRank: Anything, count: Anything, name: Anything });

export interface QuickRequest {
  readonly role: string;
  readonly powerRank?: number;
  readonly count?: number;
  /** The role's own name, unless given. */
  readonly name?: string;
}

export async function quickNpcs(request: QuickRequest): Promise<Actor.Stored[]> {
  readOptions(Options, request);
  const data = quickNpcData(request, worldRuleset(), await stockOf(worldRuleset()));
  return withHooks("quickNpcs", null, { ...request }, () => createNpcs(data));
}

export function quickNpcData(request: QuickRequest, ruleset: Ruleset, stock: Stock): Actor.CreateData[] {
  const { role: key, powerRank = 1, count = 1, name = "" } = { ...request };
  const { roles = {}, ranks = 1, rankIs = "threat" } = ruleset.npcs ?? {};
  const role = own(roles, key);
  if (!role) throw new Refusal("unknownRole", { key, known: Object.keys(roles).join(", ") });
  requireNumber(powerRank, { min: 1, max: ranks }, t(`Npc.${rankIs}`));
  requireNumber(count, GROUP_SIZE, t("Npc.count"));
  if (typeof name !== "string") throw new Refusal("notText");
  if (name.length > TEXT_LENGTH_LIMIT)
    throw new Refusal("tooLong", { label: t("Common.name"), max: TEXT_LENGTH_LIMIT });

  const pick = count > 1 ? (below: number): number => Math.floor(Math.random() * below) : undefined;
  return freeNames(name.trim() || term(ruleset, `role.${key}`), count).map((each) => {
    const npc = planNpc(ruleset, role, powerRank, pick);
    return {
      name: each,
      type: "npc",
      img: role.icon,
      prototypeToken: {
        texture: { src: role.icon },
        ...(role.peaceful && { disposition: CONST.TOKEN_DISPOSITIONS.NEUTRAL }),
      },
      system: {
        ruleset: ruleset.id,
        ...(rankIs !== "threat" && { [rankIs]: powerRank }),
        overrides: npc.entered,
        trained: Object.fromEntries(role.trained?.map((stat) => [stat, true]) ?? []),
        attributes: mapValues(npc.scores, (score) => ({ score })),
        skills: mapValues(npc.ranks, (rank) => ({ rank })),
      },
      items: npc.gear.map((outfit) => itemData(outfit, ruleset, stock) as Item.CreateData),
    };
  });
}

/** A group is numbered, and so is a second of one name, after those that the world already has. */
function freeNames(name: string, count: number): string[] {
  const taken = new Set(game.actors.map((actor) => actor.name));
  if (count === 1 && !taken.has(name)) return [name];
  const names: string[] = [];
  for (let number = taken.has(name) ? 2 : 1; names.length < count; number++) {
    if (!taken.has(`${name} ${number}`)) names.push(`${name} ${number}`);
  }
  return names;
}

function itemData(outfit: Outfit, ruleset: Ruleset, stock: Stock): object {
  if ("natural" in outfit) {
    const skill = ruleset.combat?.unarmedSkill ?? "";
    const system = { damage: outfit.damage, skill, bulk: 0, natural: true, carry: "equipped", starter: true };
    return { name: term(ruleset, `natural.${outfit.natural}`), type: "weapon", img: outfit.icon, system };
  }
  const item = stock.get(outfit.identifier);
  if (!item) throw new Refusal("kitMissing", { identifier: outfit.identifier });
  const data = readied(copyOf(item) as ItemData);
  return item.isPhysical() ? { ...data, system: { ...data.system, quantity: outfit.quantity } } : data;
}
