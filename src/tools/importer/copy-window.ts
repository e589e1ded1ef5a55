import { t } from "../../i18n.ts";
import { writeStatBlock } from "./export.ts";
import { part } from "../../apps/base/templates.ts";
import { Prompt, type Values } from "../../apps/dialogs/prompt.ts";
import { notify } from "../../apps/notices.ts";

/** Shows the text as well, since a browser may keep the clipboard from a page that is not served over HTTPS. */
export async function copyAsText(actor: Actor.Implementation): Promise<void> {
  const text = await new CopyPrompt(actor.name, { text: await writeStatBlock(actor) }).ask();
  if (text === null) return;
  await game.clipboard.copyPlainText(text);
  notify("info", t("Npc.copied", { name: actor.name }));
}

class CopyPrompt extends Prompt<Values & { text: string }, string> {
  static override DEFAULT_OPTIONS = { classes: ["rs-copy"], position: { width: 560 } };
  static override PARTS = { body: part("npc/copy", "dialogs/footer") };

  protected view(): object {
    return { text: this.values.text, verb: t("Npc.copy") };
  }

  protected answer(): string {
    return this.values.text;
  }
}
