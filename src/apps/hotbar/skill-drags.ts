export interface SkillDrag {
  readonly type: "RealmspireSkill";
  readonly actor: string;
  readonly skill: string;
}

export interface UnarmedDrag {
  readonly type: "RealmspireUnarmed";
  readonly actor: string;
}

/** For the rows that have no document for Foundry to drag: skills, and the unarmed Strike. */
export function listenForSkillDrags(root: HTMLElement, actor: Actor.Implementation): void {
  root.addEventListener("dragstart", ({ target, dataTransfer }) => {
    // A weapon's row names its skill too, and is dragged as an item.
    const row = (target as Partial<HTMLElement>).closest?.<HTMLElement>("li[draggable]:not([data-item-id])");
    const { skill, unarmed } = row?.dataset ?? {};
    const send = (drag: SkillDrag | UnarmedDrag): void => dataTransfer?.setData("text/plain", JSON.stringify(drag));
    if (unarmed !== undefined) send({ type: "RealmspireUnarmed", actor: actor.uuid });
    else if (skill) send({ type: "RealmspireSkill", actor: actor.uuid, skill });
  });
}
