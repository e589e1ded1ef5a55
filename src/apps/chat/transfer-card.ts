import { part } from "../base/templates.ts";
import type { CardView } from "./card-view.ts";

export const transferCard: CardView<"transfer"> = { part: part("chat/action"), model: () => ({}), clicks: {} };
