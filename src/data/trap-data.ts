import { SYSTEM_ID } from "../settings.ts";
import { flag, type ChoiceField, type FlagField } from "./fields.ts";

import fields = foundry.data.fields;

export const TRAP_TYPE = "trap";

/** The id of the card that switched a trap off, for as long as nobody has switched it since. */
export const SPRUNG_BY = `flags.${SYSTEM_ID}.sprungBy`;

const ACTS = ["once", "entering", "staying"] as const;

type Schema = {
  item: fields.DocumentUUIDField<{ type: "Item" }>;
  acts: ChoiceField<(typeof ACTS)[number]>;
  sparesNpcs: FlagField;
};

/**
 * A region's behavior that uses an item's ability on whoever enters. Foundry draws its form from these fields. It listens
 * to none of the region's events, since those cannot tell a step from an Undo: `play/changes/zone-map.ts` finds it.
 */
export class TrapData extends foundry.data.regionBehaviors.RegionBehaviorType<Schema> {
  static override LOCALIZATION_PREFIXES = ["REALMSPIRE.Trap"];

  static override defineSchema(): Schema {
    const choices = Object.fromEntries(ACTS.map((key) => [key, `REALMSPIRE.Trap.acts.${key}`]));
    return {
      item: new fields.DocumentUUIDField({ type: "Item" }),
      acts: new fields.StringField({
        required: true,
        blank: false,
        initial: "once",
        choices,
      }) as unknown as Schema["acts"],
      sparesNpcs: flag(),
    };
  }
}

export interface PlacedTrap {
  readonly region: RegionDocument.Implementation;
  readonly behavior: RegionBehavior.Implementation;
  readonly settings: TrapData;
}

/** Those that are switched off are listed too. */
export function trapsOn({ regions }: Scene.Implementation): PlacedTrap[] {
  return regions.contents.flatMap((region) =>
    region.behaviors.contents.flatMap((behavior) => {
      const settings: unknown = behavior.system;
      return settings instanceof TrapData ? { region, behavior, settings } : [];
    }),
  );
}

/** Foundry lets go of a compendium's documents after a while, and a plan cannot wait for one in the middle of a push. */
const fromCompendia = new Map<string, unknown>();

export async function loadTrapItems(scenes: readonly Scene.Implementation[]): Promise<void> {
  for (const { settings } of scenes.flatMap(trapsOn))
    if (settings.item?.startsWith("Compendium.")) fromCompendia.set(settings.item, await fromUuid(settings.item));
}

export function itemOfTrap({ item: uuid }: TrapData): Item.Implementation | null {
  const item = uuid?.startsWith("Compendium.") ? fromCompendia.get(uuid) : uuid && fromUuidSync(uuid);
  return item instanceof Item.implementation ? (item as Item.Implementation) : null;
}
