import { t } from "../../i18n.ts";
import { own } from "../../rules/records.ts";
import { fold } from "../../rules/text/fold.ts";

/** For each type of item, icons by the key of the words that they suit. */
const ICONS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  weapon: {
    crossbow: "systems/realmspire/icons/crossbow.svg",
    bow: "systems/realmspire/icons/pocket-bow.svg",
    axe: "systems/realmspire/icons/battle-axe.svg",
    dagger: "systems/realmspire/icons/plain-dagger.svg",
    hammer: "systems/realmspire/icons/warhammer.svg",
    mace: "systems/realmspire/icons/flanged-mace.svg",
    club: "systems/realmspire/icons/wood-club.svg",
    spear: "systems/realmspire/icons/spear-feather.svg",
    polearm: "systems/realmspire/icons/halberd.svg",
    staff: "systems/realmspire/icons/bo.svg",
    sling: "systems/realmspire/icons/sling.svg",
    whip: "systems/realmspire/icons/whip.svg",
    bite: "systems/realmspire/icons/fangs.svg",
    claws: "systems/realmspire/icons/claw-slashes.svg",
  },
  armor: {
    shield: "systems/realmspire/icons/round-shield.svg",
    mail: "systems/realmspire/icons/chain-mail.svg",
    leather: "systems/realmspire/icons/leather-armor.svg",
    cloth: "systems/realmspire/icons/armor-vest.svg",
  },
  gear: {
    potion: "systems/realmspire/icons/health-potion.svg",
    ammunition: "systems/realmspire/icons/arrow-cluster.svg",
    book: "systems/realmspire/icons/spell-book.svg",
    light: "systems/realmspire/icons/old-lantern.svg",
    food: "systems/realmspire/icons/sliced-bread.svg",
    rope: "systems/realmspire/icons/rope-coil.svg",
    tool: "systems/realmspire/icons/flat-hammer.svg",
  },
  container: {
    chest: "systems/realmspire/icons/chest.svg",
    pouch: "systems/realmspire/icons/pouch-with-beads.svg",
    quiver: "systems/realmspire/icons/quiver.svg",
  },
  spell: {
    fire: "systems/realmspire/icons/fire-ray.svg",
    frost: "systems/realmspire/icons/ice-spear.svg",
    storm: "systems/realmspire/icons/lightning-trio.svg",
    healing: "systems/realmspire/icons/healing.svg",
    fear: "systems/realmspire/icons/screaming.svg",
  },
};

/** The icon that suits the last word of the name to which one does. Without one, Foundry gives the type's own. */
export function iconFor(name: string, type: string): string | undefined {
  const icons = Object.entries(own(ICONS, type) ?? {}).map(([key, icon]) => ({
    icon,
    words: t(`Paste.icon.${key}`).split(", ").map(fold),
  }));
  // A word may be the end of a longer one, as in Greataxe, or the start of a spell's, as in Fireball.
  const suits = (typed: string, word: string): boolean =>
    typed.endsWith(word) || typed.endsWith(`${word}s`) || (type === "spell" && typed.startsWith(word));
  for (const typed of name
    .split(/\P{L}+/u, 12)
    .map(fold)
    .toReversed()) {
    const found = icons.find(({ words }) => words.some((word) => suits(typed, word)));
    if (found) return found.icon;
  }
  return undefined;
}
