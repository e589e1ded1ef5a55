import { createShape, isDrawnAs, placeOfShape, shapeData, shapeDocumentName, shapesOn } from "../../compat/shapes.ts";
import type { ShapeDocument } from "../../compat/shapes.ts";
import { chosenVisibility } from "../../compat/visibility.ts";
import { t } from "../../i18n.ts";
import { openHooks } from "../../play/base/hooks.ts";
import { appearanceOf } from "../../play/base/names.ts";
import { shapeFlags } from "../../play/cards/area-shapes.ts";
import { aimAtTokens, placeArea, type AreaUse } from "../../play/combat/areas.ts";
import type { Aim } from "../../rules/map/placed-area.ts";
import { isSame } from "../../rules/records.ts";

/** This option marks our own moves of the shape, so that they are not taken for the user's. */
const OWN_MOVE = "realmspireAim";

/** An area while its user is aiming it. It follows their targets until they move its shape, and again once they target. */
export class AreaAim {
  readonly #id = foundry.utils.randomID();
  #moved: Aim | null = null;
  #drawn: Aim | null = null;
  #isOver = false;
  #drawing: Promise<unknown> = Promise.resolve();
  readonly #listeners: [string, (...args: never[]) => void][] = [
    ["targetToken", (user: User.Implementation) => user.isSelf && this.#retarget()],
    ["updateToken", () => this.#redraw()],
    [
      `update${shapeDocumentName()}`,
      (shape: ShapeDocument, _: object, options: object) => this.#follow(shape, options),
    ],
  ];

  constructor(readonly use: AreaUse) {}

  /** Null until something is targeted. */
  get aim(): Aim | null {
    return (
      this.#moved ??
      aimAtTokens(
        this.use,
        [...game.user.targets].map(({ document }) => document),
      )
    );
  }

  /** Shows the shape for as long as a question is open. */
  async during<Answer>(question: () => Promise<Answer>): Promise<Answer> {
    for (const [hook, listener] of this.#listeners) openHooks().on(hook, listener);
    this.#redraw();
    try {
      return await question();
    } finally {
      for (const [hook, listener] of this.#listeners) openHooks().off(hook, listener);
      this.#isOver = true;
      this.#redraw();
    }
  }

  #retarget(): void {
    this.#moved = null;
    this.#redraw();
  }

  #follow(shape: ShapeDocument, options: object): void {
    const drawn = this.#drawn;
    if (!drawn || shape.id !== this.#id || OWN_MOVE in options) return;
    // Its size and outline are the ability's, so it is put back if the user changes them.
    this.#redraw();
    const place = placeOfShape(shape);
    if (!place) return;
    const { x, y, direction } = place;
    // Foundry 14 updates a region by itself when it has clipped it at walls, and that is no move.
    const hasTurned = this.use.held.ability.area?.shape !== "circle" && Math.abs(direction - drawn.direction) > 0.5;
    if (!hasTurned && Math.hypot(x - drawn.origin.x, y - drawn.origin.y) < 1) return;
    this.#drawn = { ...drawn, origin: { x, y, z: drawn.origin.z }, direction };
    // An emanation goes back to its user.
    if (this.use.held.ability.area?.shape !== "emanation") this.#moved = this.#drawn;
  }

  /** A user who may not draw shapes, as in a paused game, can still aim by targeting. */
  #redraw(): void {
    this.#drawing = this.#drawing.then(() => this.#draw()).catch(console.warn);
  }

  async #draw(): Promise<void> {
    const aim = this.#isOver ? null : this.aim;
    const before = this.#drawn;
    const [area, scene] = aim ? [placeArea(this.use, aim)?.area, game.scenes.get(aim.scene)] : [];
    const shape = game.scenes.contents.flatMap(shapesOn).find(({ id }) => id === this.#id);
    const isReshaped = shape && area && scene && !isDrawnAs(scene, shape, area);
    if (isSame(aim, before) && !isReshaped) return;
    this.#drawn = aim;
    if (shape && area && scene && aim?.scene === before?.scene) {
      await shape.update(shapeData(scene, area), { [OWN_MOVE]: true });
      return;
    }
    await shape?.delete();
    if (!area || !scene) return;
    const isSecret =
      game.user.isGM && (chosenVisibility() !== "public" || appearanceOf(this.use.actor).hidden === true);
    const flags = shapeFlags({ aimedBy: game.user.id });
    await createShape(scene, area, { id: this.#id, name: t("Area.name"), flags, isSecret });
  }
}
