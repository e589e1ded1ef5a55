import { RealmspireEffect } from "./active-effect.ts";
import { RealmspireActor } from "./actor.ts";
import { RealmspireMessage } from "./chat-message.ts";
import { RealmspireCombat } from "./combat.ts";
import { RealmspireCombatant } from "./combatant.ts";
import { registerCompendia } from "./compendia.ts";
import { followGames } from "./games-in-play.ts";
import { RealmspireItem } from "./item.ts";
import { lightTokensWhenReady, RealmspireToken } from "./token.ts";
import { followLifetimes } from "./lifetimes.ts";

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface DocumentClassConfig {
    Actor: typeof RealmspireActor;
    Item: typeof RealmspireItem;
    ChatMessage: typeof RealmspireMessage;
  }
  interface ConfiguredActor<SubType extends Actor.SubType> {
    document: RealmspireActor<SubType>;
  }
  interface ConfiguredItem<SubType extends Item.SubType> {
    document: RealmspireItem<SubType>;
  }
  interface ConfiguredChatMessage<SubType extends ChatMessage.SubType> {
    document: RealmspireMessage<SubType>;
  }
}

export function registerDocuments(): void {
  CONFIG.Actor.documentClass = RealmspireActor;
  CONFIG.Item.documentClass = RealmspireItem;
  CONFIG.ActiveEffect.documentClass = RealmspireEffect;
  CONFIG.ChatMessage.documentClass = RealmspireMessage;
  CONFIG.Combat.documentClass = RealmspireCombat;
  CONFIG.Combatant.documentClass = RealmspireCombatant;
  CONFIG.Token.documentClass = RealmspireToken;

  followLifetimes();
  lightTokensWhenReady();
  registerCompendia();
  followGames((games) => {
    const paths = (kind: "pools" | "stats"): string[] => [
      ...new Set(games.flatMap((ruleset) => Object.keys(ruleset[kind]).map((key) => `${kind}.${key}`))),
    ];
    const trackable = { bar: paths("pools"), value: paths("stats") };
    CONFIG.Actor.trackableAttributes = { character: trackable, npc: trackable };
  });
}
