import type {
  ConfiguredActor,
  ConfiguredChatMessage,
  ConfiguredItem,
} from "@league-of-foundry-developers/foundry-vtt-types/configuration";
import type { Creature } from "../rules/creature/creature.ts";
import type { PHYSICAL_TYPES } from "./item/physical-schema.ts";
import type { CardType } from "./models.ts";

// Our documents, by what they hold. Foundry's types resolve each to its class in documents/.

export type CreatureActor = ConfiguredActor<"character" | "npc">["document"];

/** A character or NPC of a game that this release knows. */
export type PlayableActor = CreatureActor & { system: { creature: Creature } };

export type LootActor = ConfiguredActor<"loot">["document"];

/** An actor with items and money. */
export type Holder = PlayableActor | LootActor;

export type ItemOf<Type extends Item.SubType> = ConfiguredItem<Type>["document"];

export type PhysicalItem = ItemOf<(typeof PHYSICAL_TYPES)[number]>;

export type Card<Type extends CardType> = ConfiguredChatMessage<Type>["document"];
