import { onDemand } from "../../on-demand.ts";
import { SYSTEM_ID } from "../../settings.ts";
import { runUnlessBusy } from "../base/clicks.ts";
import { attempt } from "../notices.ts";
import { drawLink } from "./draw-link.ts";

const { followLink } = onDemand(() => import("./follow-link.ts"));

// Foundry's inline rolls see the text first, and leave alone a command that is not one of its roll commands.
const LINK = /\[\[\/(?<command>test|damage|heal(?:ing)?)(?<words>\s[^[\]]*)?]](?:{(?<label>[^{}]+)})?/gi;

export function registerInlineLinks(): void {
  const config = {
    id: `${SYSTEM_ID}-link`,
    pattern: LINK,
    async enricher(match: RegExpMatchArray): Promise<HTMLElement> {
      const { command = "", words = "", label } = match.groups ?? {};
      return drawLink(command, words, label);
    },
    onRender(element: HTMLElement): void {
      // The same listener is never added twice, however often the element is put back into a page.
      element.addEventListener("click", follow);
      element.addEventListener("keydown", follow);
    },
  };
  CONFIG.TextEditor.enrichers.push(config);
}

function follow(event: MouseEvent | KeyboardEvent): void {
  const { command, words = "" } = (event.target as HTMLElement).closest<HTMLElement>("[data-command]")?.dataset ?? {};
  if (!command || ("key" in event && event.key !== "Enter" && event.key !== " ")) return;
  event.preventDefault();
  event.stopPropagation();
  if ("key" in event ? event.repeat : event.detail > 1) return;
  void runUnlessBusy(`/${command}${words}`, null, () => attempt(() => followLink(command, words, event)));
}
