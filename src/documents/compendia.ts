import { attempt } from "../apps/notices.ts";
import { lookOf } from "../data/item/disguise.ts";
import { gameOf } from "../play/inventory/library.ts";
import type { Ruleset } from "../rules/games/ruleset.ts";
import { worldRuleset } from "../settings.ts";
import { followGames } from "./games-in-play.ts";

/** The Compendium tab and a compendium of several games list only the games in play, starting with the world's. */
export function registerCompendia(): void {
  let inPlay: readonly Ruleset[] = [];
  let tab: HTMLElement | undefined;
  const hideOthers = (directory: HTMLElement | undefined): void => {
    for (const row of directory?.querySelectorAll<HTMLElement>("[data-pack]") ?? []) {
      const wanted = gameOf(game.packs.get(row.dataset.pack ?? "")?.metadata ?? {});
      if (wanted) row.style.display = inPlay.some(({ id }) => id === wanted) ? "" : "none";
    }
  };
  followGames((games) => {
    inPlay = games;
    hideOthers(tab);
  });
  Hooks.on("renderCompendiumDirectory", (_directory, element) => {
    // The first is the sidebar's. One that is popped out later is drawn anew each time that it opens.
    tab ??= element;
    hideOthers(element);
  });
  Hooks.on("renderCompendium", (window, element) => {
    arrangeFolders(element, inPlay);
    void attempt(() => disguiseRows(Reflect.get(window, "collection") as { collection: string }, element));
  });
}

function arrangeFolders(compendium: HTMLElement, inPlay: readonly Ruleset[]): void {
  const folders = game.packs.contents.flatMap((pack) => pack.folders.contents);
  const leading = new Set(folders.filter((folder) => gameOf(folder) === worldRuleset().id).map(({ id }) => id));
  const rows = [...compendium.querySelectorAll<HTMLElement>("li[data-folder-id]")];
  for (const row of rows) {
    const wanted = gameOf(folders.find(({ id }) => id === row.dataset.folderId) ?? {});
    if (wanted) row.style.display = inPlay.some(({ id }) => id === wanted) ? "" : "none";
  }
  for (const row of rows.toReversed()) if (leading.has(row.dataset.folderId ?? "")) row.parentElement?.prepend(row);
}

/** A compendium's list is drawn from stored names, so a player's stays out of sight until it has the disguises. */
async function disguiseRows({ collection }: { collection: string }, list: HTMLElement): Promise<void> {
  const pack = game.packs.get(collection);
  if (game.user.isGM || pack?.documentName !== "Item" || pack.metadata.packageType === "system") return;
  list.style.visibility = "hidden";
  const index = await pack.getIndex({ fields: ["system.identified", "system.unidentified"] as never[] });
  for (const row of list.querySelectorAll<HTMLElement>("[data-entry-id]")) {
    const entry: object = index.get(String(row.dataset.entryId)) ?? {};
    if (foundry.utils.getProperty(entry, "system.identified") !== false) continue;
    const look = lookOf(entry as Parameters<typeof lookOf>[0]);
    // Foundry's search and its links read the index too.
    Object.assign(entry, look);
    row.querySelector(".entry-name")?.replaceChildren(look.name);
    for (const picture of row.querySelectorAll("img")) Object.assign(picture, { src: look.img, alt: "" });
  }
  list.style.visibility = "";
}
