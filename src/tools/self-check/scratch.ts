import type { PlayableActor } from "../../data/types.ts";
import { t } from "../../i18n.ts";
import { syncDerivedStatuses } from "../../play/changes/derived-statuses.ts";
import { requirePlayable, requireSaved } from "../../play/base/checks.ts";
import { DEFAULT_GAME } from "../../rules/games/index.ts";
import { SYSTEM_ID } from "../../settings.ts";
import { leftovers, MARK_PATH } from "./leftovers.ts";

type Sheet = foundry.applications.api.ApplicationV2;
type SheetClass = new (options: { document: object; classes: string[] }) => Sheet;
type Sheeted = Actor.Implementation | Item.Implementation | ActiveEffect.Implementation;

/** Our sheets for one type of document, as Foundry has them registered. */
export function ourSheets(documentName: Sheeted["documentName"], type: string): { cls: unknown; default: boolean }[] {
  const registered = CONFIG[documentName].sheetClasses as Record<string, object | undefined>;
  return Object.entries(registered[type] ?? {})
    .filter(([id]) => id.startsWith(`${SYSTEM_ID}.`))
    .map(([, entry]) => entry as { cls: unknown; default: boolean });
}

/** Makes one check's documents and windows. No player can see them, and each is marked in the write that creates it. */
export class Scratch {
  readonly name = t("SelfCheck.temporary");
  readonly #sheets: Sheet[] = [];
  #isCleared = false;

  async actor(data: object): Promise<Actor.Implementation> {
    const hidden = { name: this.name, ownership: { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE } };
    return requireSaved(await Actor.implementation.create(this.#marked({ ...hidden, ...data }) as Actor.CreateData));
  }

  /** An NPC of the default game, unless the data says otherwise. */
  async creature(data: { type?: string; system?: object; items?: object[] } = {}): Promise<PlayableActor> {
    return requirePlayable(
      await this.actor({ type: "npc", ...data, system: { ruleset: DEFAULT_GAME.id, ...data.system } }),
    );
  }

  /** An unlinked token, on a scene that nobody is viewing. */
  async token(base: Actor.Implementation): Promise<TokenDocument.Implementation> {
    const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE };
    const data = this.#marked({ name: this.name, active: false, navigation: false, ownership });
    const scene = requireSaved(await Scene.implementation.create(data as Scene.CreateData));
    const token = await base.getTokenDocument({ actorLink: false }, { parent: scene });
    return requireSaved((await scene.createEmbeddedDocuments("Token", [token.toObject()]))?.[0]);
  }

  /** Without dice, since everyone is told of a private roll. */
  async whisper(data: { _id: string; type: string }): Promise<ChatMessage.Implementation> {
    const whispered = this.#marked({ ...data, content: this.name, whisper: [game.user.id] });
    return requireSaved(await ChatMessage.implementation.create(whispered as ChatMessage.CreateData, { keepId: true }));
  }

  /** Our sheet, whichever the user has chosen, laid out but invisible. */
  async sheet(subject: Sheeted, prepare?: (sheet: Sheet) => void): Promise<Sheet> {
    this.#assertOpen();
    const SheetClass = ourSheets(subject.documentName, subject.type)[0]?.cls as SheetClass;
    const sheet = new SheetClass({ document: subject, classes: ["rs-on-trial"] });
    this.#sheets.push(sheet);
    prepare?.(sheet);
    return sheet.render({ force: true });
  }

  async closeSheets(): Promise<void> {
    await Promise.all(this.#sheets.splice(0).map((sheet) => sheet.close({ animate: false })));
  }

  /** A check that has timed out may still be running, so it is refused anything more. */
  async clear(): Promise<void> {
    this.#isCleared = true;
    await this.closeSheets();
  }

  #marked(data: object): object {
    this.#assertOpen();
    return { ...data, [MARK_PATH]: game.user.id };
  }

  #assertOpen(): void {
    if (this.#isCleared) throw new Error(t("SelfCheck.timedOut"));
  }
}

/** One that cannot be removed does not keep the rest. */
export async function removeLeftovers(): Promise<void> {
  // Condition icons may still be on their way to these actors.
  await Promise.allSettled(
    leftovers().flatMap((subject) => (subject instanceof Actor ? syncDerivedStatuses(subject) : [])),
  );
  for (const subject of leftovers()) await subject.delete().catch(console.warn);
}
