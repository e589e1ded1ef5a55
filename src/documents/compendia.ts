import { gameOf } from "../play/inventory/library.ts";
import type { Ruleset } from "../rules/games/ruleset.ts";
import { worldRuleset } from "../settings.ts";
import { followGames } from "./games-in-play.ts";

/** The Compendium tab lists only the games in play, and a compendium of several games starts with the world's. */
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
  Hooks.on("renderCompendium", (_window, element) => leadWithWorldGame(element));
}

function leadWithWorldGame(compendium: HTMLElement): void {
  const folders = game.packs.contents.flatMap((pack) => pack.folders.contents);
  const leading = new Set(folders.filter((folder) => gameOf(folder) === worldRuleset().id).map(({ id }) => id));
  const rows = [...compendium.querySelectorAll<HTMLElement>("li[data-folder-id]")];
  for (const row of rows.toReversed()) if (leading.has(row.dataset.folderId ?? "")) row.parentElement?.prepend(row);
}
