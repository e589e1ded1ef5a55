import { reportFailure } from "../apps/notices.ts";
import type { CreatureActor, Holder, LootActor, PlayableActor } from "../data/types.ts";
import { setPool, shiftPool } from "../play/actions/pools.ts";

const PORTRAITS: Readonly<Record<string, string>> = {
  character: "systems/realmspire/icons/visored-helm.svg",
  npc: "systems/realmspire/icons/cowled.svg",
  loot: "systems/realmspire/icons/open-treasure-chest.svg",
};

export class RealmspireActor<Type extends Actor.SubType = Actor.SubType> extends Actor<Type> {
  static override getDefaultArtwork(data?: Actor.CreateData): Actor.GetDefaultArtworkReturn {
    const img = PORTRAITS[data?.type ?? ""];
    return img ? { img, texture: { src: img } } : super.getDefaultArtwork(data);
  }

  isLoot(): this is LootActor {
    return this.type === "loot";
  }

  isHolder(): this is Holder {
    return this.isLoot() || this.isPlayable();
  }

  isCreature(): this is CreatureActor {
    return this.type === "character" || this.type === "npc";
  }

  isPlayable(): this is PlayableActor {
    return this.isCreature() && (this as CreatureActor).system.creature !== undefined;
  }

  /** A character's token is that character, and a chest's is that chest. What the creation data says wins. */
  protected override async _preCreate(
    data: Actor.CreateData,
    options: Actor.Database.PreCreateOptions,
    user: User.Implementation,
  ): Promise<boolean | void> {
    if ((await super._preCreate(data, options, user)) === false) return false;
    const defaults =
      this.type === "character"
        ? { actorLink: true, disposition: CONST.TOKEN_DISPOSITIONS.FRIENDLY, sight: { enabled: true } }
        : this.type === "loot"
          ? { actorLink: true, disposition: CONST.TOKEN_DISPOSITIONS.NEUTRAL }
          : {};
    const shown = { displayBars: CONST.TOKEN_DISPLAY_MODES.OWNER };
    this.updateSource({ prototypeToken: { ...shown, ...defaults, ...data.prototypeToken } });
  }

  /** The token HUD and modules write pools through here, so conditions follow as they do on the sheet. */
  override async modifyTokenAttribute(
    attribute: string,
    value: number,
    isDelta = false,
    isBar = true,
  ): Promise<this | undefined> {
    const key = /^pools\.(\w+)(?:\.value)?$/.exec(attribute)?.[1];
    if (!key) return super.modifyTokenAttribute(attribute, value, isDelta, isBar);
    await (isDelta ? shiftPool(this, key, value) : setPool(this, key, value)).catch(reportFailure);
    return this;
  }
}
