import { burdenOf, burdensOf } from "../../../data/actor/burdens.ts";
import { contentsOf } from "../../../data/item/contents.ts";
import type { Holder, PhysicalItem } from "../../../data/types.ts";
import { burdensAfter, parcelOf, planDelivery } from "../../../play/inventory/delivery.ts";
import { isFolder, isItem, rulesetFor } from "../../../play/inventory/holders.ts";
import { changing } from "../../../play/inventory/places.ts";
import { slotOf, weigh } from "../../../rules/inventory/load.ts";
import { COPY_LIMIT, type Place } from "../../../rules/inventory/packing.ts";
import { templatePath } from "../../base/templates.ts";
import { dragged } from "./dragged.ts";
import { destinationOf, dropPointOf, type Destination, type DropPoint } from "./drop-target.ts";
import { itemsIn, type DropData } from "./drops.ts";
import { loadView } from "./load-view.ts";

/** Shows, for one drag over one sheet, where the item would land and what the load would become. */
class DragPreview {
  readonly #items: Promise<PhysicalItem[]>;
  readonly #bar: HTMLElement;
  #marked: HTMLElement | null = null;
  #place = "";
  #ended = false;

  constructor(
    private readonly root: HTMLElement,
    private readonly actor: Holder,
    data: DropData,
  ) {
    this.#items = physicalIn(data);
    this.#bar = Object.assign(root.ownerDocument.createElement("div"), {
      className: "rs-load-preview",
      role: "status",
    });
  }

  async show(point: DropPoint): Promise<void> {
    const { actor, root } = this;
    const items = await this.#items;
    if (this.#ended || items.length === 0) return;
    const destination = destinationOf(actor, point, items[0]);
    this.#mark(destination, point);

    const place = JSON.stringify(destination?.place ?? null);
    if (place !== this.#place) {
      this.#place = place;
      const view = loadView(actor, destination ? bulkAfter(actor, items, destination.place) : undefined);
      const html = await foundry.applications.handlebars.renderTemplate(templatePath("inventory/load"), { ...view });
      if (place === this.#place) this.#bar.innerHTML = html;
    }
    if (this.#ended || this.#bar.isConnected || !this.#bar.hasChildNodes()) return;
    (root.querySelector(".rs-load-slot") ?? root.querySelector(".window-content"))?.append(this.#bar);
  }

  end(): void {
    this.#ended = true;
    this.#bar.remove();
    this.#marked?.removeAttribute("data-drop");
  }

  #mark(destination: Destination | null, { row }: DropPoint): void {
    this.#marked?.removeAttribute("data-drop");
    if (!destination) return;
    const { place, onto, beside } = destination;
    const holding = place.container ? `[data-item-id="${place.container}"]` : `[data-carry="${place.carry}"]`;
    this.#marked = onto || beside ? row : this.root.querySelector(holding);
    this.#marked?.setAttribute("data-drop", beside ? (beside.after ? "after" : "before") : "into");
  }
}

async function physicalIn({ uuid }: DropData): Promise<PhysicalItem[]> {
  const found: unknown = await foundry.utils.fromUuid(uuid);
  const entries = isFolder(found) ? itemsIn(found) : [{ uuid }];
  if (entries.length > COPY_LIMIT) return [];
  const items: unknown[] = await Promise.all(entries.map((entry) => foundry.utils.fromUuid(entry.uuid)));
  return items.filter((item) => isItem(item) && item.isPhysical()) as PhysicalItem[];
}

function bulkAfter(actor: Holder, items: PhysicalItem[], place: Place): number {
  const { load } = rulesetFor(actor);
  const burdens = burdensOf(actor.items);
  const own = items.find((item) => item.actor === actor);
  if (!own) {
    const delivery = planDelivery(
      actor,
      items.map((item) => parcelOf(item)),
      { place },
    );
    return weigh(load, burdensAfter(actor, delivery)(burdens)).bulk;
  }
  if ([own, ...contentsOf(own)].some(({ id }) => id === place.container)) return actor.system.load.bulk;
  const slot = place.carry === "equipped" ? slotOf(burdenOf(own)) : null;
  const bared = burdens.map((each) =>
    slot && slotOf(each) === slot && each.carry === "equipped" ? { ...each, carry: "carried" as const } : each,
  );
  return weigh(load, changing(own.id, place)(bared)).bulk;
}

/** Only those who can see what an actor carries are shown its load. */
export function previewDrags(actor: Actor.Implementation, frame: HTMLElement): void {
  let hover: { data: DropData; preview: DragPreview } | null = null;
  const end = (): void => {
    hover?.preview.end();
    hover = null;
  };
  const show = (event: DragEvent): void => {
    const data = dragged();
    if (!data || !actor.isHolder() || actor.limited) return;
    if (hover?.data !== data) end();
    hover ??= { data, preview: new DragPreview(frame, actor, data) };
    void hover.preview.show(dropPointOf(event));
  };
  for (const type of ["dragenter", "dragover"] as const) frame.addEventListener(type, show);
  for (const type of ["drop", "dragend"]) frame.addEventListener(type, end, { capture: true });
  frame.addEventListener("dragleave", ({ relatedTarget }) => {
    if (!frame.contains(relatedTarget as Node | null)) end();
  });
}
