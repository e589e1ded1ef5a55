import { part } from "../base/templates.ts";
import type { CardView } from "./card-view.ts";

export const welcomeCard: CardView<"welcome"> = { part: part("chat/action"), model: () => ({}), clicks: {} };
