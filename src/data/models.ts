import { mapValues } from "../rules/records.ts";
import { CreatureData } from "./actor/creature-data.ts";
import { LootData } from "./actor/loot-data.ts";
import { ActionCardData } from "./card/action-card-data.ts";
import { ContestCardData } from "./card/contest-card-data.ts";
import { OfferCardData } from "./card/offer-card-data.ts";
import { RequestCardData } from "./card/request-card-data.ts";
import { StrikeCardData } from "./card/strike-card-data.ts";
import { TestCardData } from "./card/test-card-data.ts";
import { TransferCardData } from "./card/transfer-card-data.ts";
import { UseCardData } from "./card/use-card-data.ts";
import { WelcomeCardData } from "./card/welcome-card-data.ts";
import { number } from "./fields.ts";
import { migrateFormat1 } from "./format-1.ts";
import { migrateFormat2 } from "./format-2.ts";
import { FORMAT } from "./format-number.ts";
import { registerFormat } from "./format.ts";
import { AncestryData } from "./item/ancestry-data.ts";
import { ArmorData } from "./item/armor-data.ts";
import { ClassData } from "./item/class-data.ts";
import { ContainerData } from "./item/container-data.ts";
import { GearData } from "./item/gear-data.ts";
import { PerkData } from "./item/perk-data.ts";
import { SpellData } from "./item/spell-data.ts";
import { WeaponData } from "./item/weapon-data.ts";
import { TRAP_TYPE, TrapData } from "./trap-data.ts";

const ACTOR_MODELS = { character: CreatureData, npc: CreatureData, loot: LootData };

const ITEM_MODELS = {
  weapon: WeaponData,
  armor: ArmorData,
  gear: GearData,
  container: ContainerData,
  spell: SpellData,
  perk: PerkData,
  ancestry: AncestryData,
  class: ClassData,
};

const CARD_MODELS = {
  test: TestCardData,
  contest: ContestCardData,
  strike: StrikeCardData,
  use: UseCardData,
  request: RequestCardData,
  offer: OfferCardData,
  action: ActionCardData,
  transfer: TransferCardData,
  welcome: WelcomeCardData,
};

export type ItemType = keyof typeof ITEM_MODELS;
export type CardType = keyof typeof CARD_MODELS;

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface DataModelConfig {
    Actor: typeof ACTOR_MODELS;
    Item: typeof ITEM_MODELS;
    ChatMessage: typeof CARD_MODELS;
  }
}

export function registerModels(): void {
  registerFormat();
  Object.assign(CONFIG.Actor.dataModels, mapValues(ACTOR_MODELS, withFormat));
  Object.assign(CONFIG.Item.dataModels, mapValues(ITEM_MODELS, withFormat));
  Object.assign(CONFIG.ChatMessage.dataModels, mapValues(CARD_MODELS, withFormat));
  Object.assign(CONFIG.RegionBehavior.dataModels, { [TRAP_TYPE]: withFormat(TrapData) });
  Object.assign(CONFIG.RegionBehavior.typeIcons, { [TRAP_TYPE]: "fa-solid fa-triangle-exclamation" });
}

// The types cannot extend a model whose schema is not known, so this spells out the part that matters.
declare class AnyModel {
  static defineSchema(): object;
  static migrateData(source: Record<string, unknown>): Record<string, unknown>;
  readonly schema: object;
}

/** A document travels alone through exports and compendia, so each says which format it is in. */
function withFormat(Model: object): object {
  return class extends (Model as typeof AnyModel) {
    static override defineSchema(): object {
      return { ...super.defineSchema(), format: number(FORMAT) };
    }

    static override migrateData(source: Record<string, unknown>): Record<string, unknown> {
      const migrated = super.migrateData(source);
      migrateFormat1(migrated);
      migrateFormat2(migrated);
      return migrated;
    }
  };
}
