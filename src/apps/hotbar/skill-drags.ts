export interface SkillDrag {
  readonly type: "RealmspireSkill";
  readonly actor: string;
  readonly skill: string;
}

export function listenForSkillDrags(root: HTMLElement, actor: Actor.Implementation): void {
  root.addEventListener("dragstart", ({ target, dataTransfer }) => {
    // A weapon's row names its skill too, and is dragged as an item.
    const row = (target as Partial<HTMLElement>).closest?.<HTMLElement>(
      "li[draggable][data-skill]:not([data-item-id])",
    );
    if (!row?.dataset.skill) return;
    const drag: SkillDrag = { type: "RealmspireSkill", actor: actor.uuid, skill: row.dataset.skill };
    dataTransfer?.setData("text/plain", JSON.stringify(drag));
  });
}
