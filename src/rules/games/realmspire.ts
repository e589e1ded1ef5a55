import { DAMAGE_TYPES } from "../combat/hit.ts";
import { rollUnder } from "../tests/mechanics/roll-under.ts";
import type { KitEntry, Ruleset } from "./ruleset.ts";
import { COUNTERS } from "./plain-conditions.ts";
import { commonActions } from "./realmspire/common-actions.ts";
import { advancement } from "./realmspire/advancement.ts";
import { npcs } from "./realmspire/npcs.ts";

const PHYSICAL = ["strength", "endurance", "agility"];

const TRAVEL_GEAR: KitEntry[] = [
  { identifier: "backpack", equipped: true },
  { identifier: "rations", quantity: 3 },
  { identifier: "waterskin" },
  { identifier: "torch", quantity: 2 },
];

export const realmspire: Ruleset = {
  id: "realmspire",
  mechanic: rollUnder,

  attributes: {
    strength: { name: "Strength", abbreviation: "STR" },
    endurance: { name: "Endurance", abbreviation: "END" },
    agility: { name: "Agility", abbreviation: "AGI" },
    perception: { name: "Perception", abbreviation: "PER" },
    intellect: { name: "Intellect", abbreviation: "INT" },
    willpower: { name: "Willpower", abbreviation: "WLP" },
    charisma: { name: "Charisma", abbreviation: "CHA" },
    luck: { name: "Luck", abbreviation: "LCK" },
  },
  scores: { initial: 10, min: 1, max: 999, bonus: "floor(score / 2)" },

  pools: {
    health: { formula: "5 * END", least: 1, standing: "rule" },
    stamina: { formula: "END", standing: "rule" },
    mana: { formula: "5 * INT", standing: "rule" },
    luck: { formula: "LCK", refills: "gameSession", standing: "rule" },
    actions: { formula: "3", refills: "round", standing: "default" },
  },
  stats: {
    speed: { formula: "5 + AGI", unit: "m", standing: "rule" },
    initiative: { formula: "PER + LCK", standing: "ruling" },
    woundThreshold: { formula: "END + STR + WLP", standing: "default" },
    capacity: { formula: "4 * STR + 2 * END", standing: "rule" },
  },

  skills: {
    acrobatics: { attributes: ["strength", "agility"], opposedBy: ["acrobatics", "athletics"] },
    athletics: { attributes: ["strength", "endurance"], opposedBy: ["athletics", "acrobatics"] },
    command: { attributes: ["strength", "intellect", "charisma"], opposedBy: ["focus", "command"] },
    deception: { attributes: ["intellect", "charisma"], opposedBy: ["observation", "investigation"] },
    dodge: { attributes: ["agility"], opposedBy: ["fightingStyle"] },
    fightingStyle: { attributes: ["strength", "agility"], noted: true, opposedBy: ["fightingStyle", "dodge"] },
    focus: { attributes: ["willpower"] },
    intimidation: { attributes: ["strength", "charisma"], opposedBy: ["focus", "intimidation"] },
    investigation: { attributes: ["intellect", "perception"], opposedBy: ["deception", "stealth"] },
    nature: { attributes: ["intellect"] },
    observation: { attributes: ["perception"], opposedBy: ["stealth", "deception"] },
    performance: { attributes: ["charisma"] },
    persuasion: { attributes: ["strength", "charisma"], opposedBy: ["focus", "persuasion"] },
    sleightOfHand: { attributes: ["agility", "intellect"], opposedBy: ["observation"] },
    stealth: { attributes: ["agility", "perception"], opposedBy: ["observation"] },
    survival: { attributes: ["intellect", "perception"], opposedBy: ["survival", "stealth"] },
  },
  training: [0, 2, 4, 6, 8, 10],
  difficulties: [10, 5, 0, -5, -10],

  conditions: {
    slowed: { icon: "systems/realmspire/icons/snail.svg", standing: "default", numbers: { speed: { halve: "up" } } },
    wounded: { icon: "systems/realmspire/icons/bleeding-wound.svg", standing: "default", tests: [{ value: -4 }] },
    unconscious: {
      icon: "systems/realmspire/icons/knocked-out-stars.svg",
      standing: "default",
      numbers: { speed: { set: 0 }, actions: { set: 0 } },
    },
    bloodied: { icon: "systems/realmspire/icons/blood.svg", standing: "site", healthShare: 0.5 },
    blinded: {
      icon: "systems/realmspire/icons/blindfold.svg",
      standing: "site",
      tests: [
        { value: "bane", on: ["fightingStyle", "dodge"] },
        { value: "fail", optional: true },
      ],
    },
    burning: {
      icon: "systems/realmspire/icons/flame.svg",
      standing: "site",
      turnDamage: "1d4",
      turnDamageType: "fire",
    },
    concealed: {
      icon: "systems/realmspire/icons/hidden.svg",
      standing: "site",
      helps: true,
      tests: [{ value: "boon", on: ["fightingStyle"], optional: true }],
    },
    charmed: { icon: "systems/realmspire/icons/charm.svg", standing: "site" },
    concentrating: { icon: "systems/realmspire/icons/meditation.svg", standing: "site" },
    prone: {
      icon: "systems/realmspire/icons/falling.svg",
      standing: "default",
      endsWithCombat: true,
      numbers: { speed: { halve: "up" } },
      attackers: [
        { value: "boon", only: "melee" },
        { value: "bane", only: "ranged" },
      ],
    },
    restrained: {
      icon: "systems/realmspire/icons/manacles.svg",
      standing: "default",
      numbers: { speed: { set: 0 } },
      tests: [{ value: "bane", on: ["dodge"] }],
    },
    paralyzed: { icon: "systems/realmspire/icons/frozen-body.svg", standing: "default", disables: true },
    invisible: { icon: "systems/realmspire/icons/invisible.svg", standing: "default" },
    enraged: { icon: "systems/realmspire/icons/enrage.svg", standing: "default" },
    flanked: {
      icon: "systems/realmspire/icons/encirclement.svg",
      standing: "default",
      endsWithCombat: true,
      attackers: [{ value: 2, only: "melee" }],
    },
    cover: {
      icon: "systems/realmspire/icons/barricade.svg",
      standing: "default",
      endsWithCombat: true,
      helps: true,
      attackers: [{ value: -5, only: "ranged" }],
    },
    surprised: {
      icon: "systems/realmspire/icons/surprised.svg",
      standing: "default",
      endsWithCombat: true,
      attackers: [{ value: "boon" }],
      abilities: [
        { id: "recover", when: "turnStart", outcomes: [{ kind: "endCondition", conditions: ["surprised"] }] },
      ],
    },
    ...COUNTERS,
    dying: { icon: "systems/realmspire/icons/half-dead.svg", standing: "default" },
    dead: { icon: "systems/realmspire/icons/death-skull.svg", standing: "default" },
  },
  fatigue: { pool: "stamina", levels: [-2, -4, -6, -8, -10].map((value) => ({ tests: [{ value }] })) },
  load: {
    levels: [
      { above: 1, implies: ["slowed"], tests: [{ value: -5, on: PHYSICAL }] },
      { above: 2, implies: ["slowed"], tests: [{ value: "fail", on: PHYSICAL }], numbers: { speed: { set: 0 } } },
    ],
    factors: { wornSuit: 1, carriedSuit: 2, wornPack: 0, packed: 1 },
  },
  armor: {
    light: { numbers: { speed: { add: -2 } } },
    heavy: { numbers: { speed: { add: -2 } }, tests: [{ value: "bane", on: ["agility"] }] },
  },
  harm: {
    wound: "wounded",
    mendedBy: "long",
    down: "unconscious",
    dying: false,
    saves: { cling: { attribute: "endurance", modifier: "5", condition: "dead", when: "turn", whileDying: true } },
  },
  damageTypes: DAMAGE_TYPES,
  combat: {
    attackSkill: "fightingStyle",
    unarmedDice: "1d4",
    damageBonus: { melee: "STR", ranged: "AGI" },
    longRange: -5,
    flanking: 2,
    cover: -2,
    fullCover: -5,
    defences: {
      dodge: { skill: "dodge" },
      parry: { skill: "fightingStyle", meleeOnly: true },
      block: { skill: "fightingStyle", blocks: true },
    },
    actions: { pool: "actions", costs: { strike: 1, defence: 1, spell: 1 } },
    attacksPerRound: 2,
    powerStrike: { pool: "stamina", cost: 1, dice: "1d6" },
    concentration: { condition: "concentrating", skill: "focus" },
    automation: {
      defences: true,
      npcDefence: true,
      actionPoints: true,
      concentration: true,
      burning: true,
      defeat: true,
      sharedInitiative: true,
      saves: true,
    },
  },
  magic: { pool: "mana", memorised: "INT" },

  spends: {
    reroll: { kind: "reroll", pool: "luck", cost: 1 },
    luckySuccess: { kind: "successes", amount: 2, pool: "luck", cost: 1 },
    exertion: { kind: "modifier", value: 5, on: PHYSICAL, except: ["fightingStyle"], pool: "stamina", cost: 1 },
  },
  onePoolPerRoll: true,
  burns: { luck: "luck" },
  uses: {
    actionSurge: { pool: "stamina", cost: { min: 1, max: 1 }, restores: { actions: 1 }, icon: "bolt" },
    march: { pool: "stamina", cost: { min: 1, max: 3 }, icon: "person-hiking" },
    wellActually: { pool: "luck", cost: { min: 1, max: 99 }, needsRuling: true, icon: "clover" },
  },
  commonActions,
  rests: {
    short: { stamina: "1" },
    long: { stamina: "END", health: "END", mana: "mana" },
  },
  time: { round: 6, rests: { short: 1, long: 8 }, march: { hours: 5, distance: 10, night: "long" } },
  initiative: { dice: "1d6", bonus: "initiative", ties: ["initiative", "Luck"] },

  creation: {
    standing: "default",
    points: 80,
    scores: { min: 6, max: 14 },
    skills: 5,
    money: 50,
    kits: {
      warrior: [
        { identifier: "longsword", equipped: true },
        { identifier: "round-shield", equipped: true },
        { identifier: "chain-shirt", equipped: true },
        ...TRAVEL_GEAR,
      ],
      hunter: [
        { identifier: "shortbow", equipped: true },
        { identifier: "arrow", quantity: 20 },
        { identifier: "dagger" },
        { identifier: "leather-armor", equipped: true },
        ...TRAVEL_GEAR,
      ],
      rogue: [
        { identifier: "dagger", equipped: true },
        { identifier: "lockpick", quantity: 3 },
        { identifier: "caltrops" },
        { identifier: "rope" },
        ...TRAVEL_GEAR,
      ],
      scholar: [
        { identifier: "quarterstaff", equipped: true },
        { identifier: "spelltome" },
        { identifier: "first-aid-kit" },
        ...["ember-dart", "knit-flesh", "stone-ward", "wisp-light"].map((identifier) => ({ identifier })),
        ...TRAVEL_GEAR,
      ],
    },
  },
  advancement,
  npcs,
  realms: ["Gaia", "Talamh", "Pandora", "Nidavellir"],
  standings: {
    "scores.initial": "default",
    skills: "default",
    "training.0": "default",
    difficulties: "default",
    fatigue: "default",
    "load.factors": "site",
    armor: "site",
    harm: "default",
    damageTypes: "default",
    combat: "default",
    commonActions: "default",
    "combat.damageBonus": "site",
    "combat.longRange": "site",
    "combat.concentration": "site",
    "combat.powerStrike": "rule",
    magic: "site",
    "rests.long.health": "default",
    "rests.long.mana": "default",
    "time.round": "default",
    "time.rests": "default",
    "time.march.night": "default",
    initiative: "default",
    npcs: "default",
  },
};
