import type { PlayableActor } from "../../../data/types.ts";
import { t, term } from "../../../i18n.ts";
import { isAddedKey } from "../../../rules/house-rules/additions.ts";
import { SYSTEM_ID } from "../../../settings.ts";
import { textField, type Field } from "../../base/fields.ts";

// On the actor and not on the condition's effect, which Undo makes anew.
const NOTES_PATH = `flags.${SYSTEM_ID}.conditionNotes`;

/** What an owner has noted about one of the actor's conditions, such as which limb is injured. */
export function conditionNote(actor: PlayableActor, key: string): string {
  const note: unknown = foundry.utils.getProperty(actor._source, `${NOTES_PATH}.${key}`);
  return typeof note === "string" ? note : "";
}

/** One for each condition that the GM has added and the actor has. */
export function conditionNoteFields(actor: PlayableActor): Field[] {
  const { ruleset, conditions } = actor.system.creature;
  return [...conditions].filter(isAddedKey).map((key) => {
    const label = t("Effect.noteOn", { name: term(ruleset, `condition.${key}`) });
    return textField(`${NOTES_PATH}.${key}`, label, conditionNote(actor, key));
  });
}
