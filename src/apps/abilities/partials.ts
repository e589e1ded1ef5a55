/** The partials of a window part that draws `abilities/list`. */
export const EDITOR_PARTIALS = ["abilities/list", "abilities/form", "abilities/field"];
