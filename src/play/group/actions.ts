// All that a GM does to a group. It loads with the first such action, and on the GM's client with the first request for one.
export { groupAction } from "./group-action.ts";
export { offerBurn } from "./offer.ts";
export { groupTest, request, rollForAbsent } from "./request.ts";
