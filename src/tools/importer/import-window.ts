import type { Option } from "../../apps/base/fields.ts";
import { counted, hasTerm, t, term } from "../../i18n.ts";
import type { Spellings, Words } from "../../rules/stat-block/stat-block.ts";
import { SKIP } from "../../rules/table/marks.ts";
import { worldRuleset } from "../../settings.ts";
import { createNpcs } from "../npcs/create.ts";
import { showCreated } from "../npcs/show-created.ts";
import { answers } from "./doubts.ts";
import { actorData, readPasted } from "./import.ts";
import type { Preview } from "./marked-view.ts";
import { PasteWindow } from "./paste-window.ts";
import { wordsOf } from "./words.ts";

/** The parts that the GM can give a whole line to. */
const LINE_SECTIONS = ["attacks", "traits", "gear", "spells", "skills", "notes", "publicNotes"] as const;

let shown: ImportWindow | undefined;
const pasted = { text: "", choices: {} };

export async function openImport(): Promise<void> {
  if (!shown?.rendered) shown = new ImportWindow();
  await shown.open();
}

class ImportWindow extends PasteWindow {
  static override DEFAULT_OPTIONS = { window: { title: "REALMSPIRE.Npc.tool.paste" } };

  protected readonly pasted = pasted;

  protected source(): object {
    const example = hasTerm(worldRuleset(), "statBlock") ? term(worldRuleset(), "statBlock") : "";
    return { hint: t("StatBlock.hint"), label: t("StatBlock.source"), empty: t("StatBlock.empty"), example };
  }

  protected preview(): Preview {
    const words = wordsOf(worldRuleset(), this.catalogue);
    const { blocks, lines } = readPasted(pasted.text, words, pasted.choices);
    const asRead = { value: "", label: t("Paste.asRead") };
    const sections = LINE_SECTIONS.map((value) => ({ value, label: `${words.sections[value][0]}` }));
    const forText = [asRead, ...answers("name", "start", "above"), ...sections, ...answers(SKIP)];
    const [shortRow, item, text] = [answers("read", SKIP), answers("create", "notes", SKIP), answers("notes", SKIP)];
    const { length } = blocks;
    return {
      lines,
      remedies: {
        label: meaningsOf(words),
        text,
        foreign: text,
        skill: text,
        value: text,
        twice: text,
        item,
        shortRow,
        secret: answers("notes", "publicNotes"),
        feet: answers("metres", "feet"),
      },
      columnCause: "label",
      about: ({ question }) => ({ options: question.startsWith("row:") ? [asRead, ...shortRow] : forText }),
      footer: { note: t("StatBlock.hidden"), verb: counted("StatBlock.create", length), isReady: length > 0 },
    };
  }

  protected async store(): Promise<() => unknown> {
    const ruleset = worldRuleset();
    const { blocks } = readPasted(pasted.text, wordsOf(ruleset, this.catalogue), pasted.choices);
    const npcs = await createNpcs(blocks.map((block) => actorData(block, ruleset, this.catalogue)));
    return () => showCreated(npcs);
  }
}

/** All that a label or a column can mean. */
function meaningsOf(words: Words): Option[] {
  const { sections, attributes: attribute, numbers: number, skills: skill, npcSkills: npcSkill = {} } = words;
  const section = { [SKIP]: [t("Paste.answer.skip")], ...sections };
  const kinds: Record<string, Spellings> = { section, attribute, number, skill, npcSkill };
  return Object.entries(kinds).flatMap(([kind, spellings]) =>
    Object.entries(spellings).flatMap(([key, [label]]) => (label ? { value: `${kind}.${key}`, label } : [])),
  );
}
