import { Handlebars } from "./handlebars.ts";
import { element } from "./html.ts";

const NOT_MODELLED = `checked disabled concat editor ifThen numberFormat numberInput object radioBoxes selectOptions
  formInput gt gte`.split(/\s+/);

/** Core's other helpers throw, since each would also hide a template variable of its name. */
export function registerCoreHelpers(): void {
  Handlebars.registerHelper({
    localize: (key, { hash }) =>
      Object.keys(hash).length > 0 ? game.i18n.format(String(key), hash) : game.i18n.localize(String(key)),
    formGroup,
    eq: (a, b) => a === b,
    ne: (a, b) => a !== b,
    not: (value) => !value,
    and: (...values) => values.slice(0, -1).every(Boolean),
    or: (...values) => values.slice(0, -1).some(Boolean),
  });
  for (const name of NOT_MODELLED) {
    Handlebars.registerHelper(name, () => {
      throw new Error(`The double does not model the Handlebars helper "${name}".`);
    });
  }
}

/** For tick boxes, text and choices, with the options of the types' `FormGroupConfig` and `SelectInputConfig`. */
function formGroup(field, { hash: { name = field.fieldPath, value, rootId, options, blank, dataset = {} } }) {
  const { BooleanField, StringField } = foundry.data.fields;
  if (!(field instanceof BooleanField || field instanceof StringField))
    throw new Error(`The double has no input for ${name}.`);
  const id = rootId && `${rootId}-${name}`;
  const choices = options && [...(typeof blank === "string" ? [{ value: "", label: blank }] : []), ...options];
  const option = (each) => element("option", { value: each.value, selected: each.value === value }, each.label);
  const state = field instanceof BooleanField ? { type: "checkbox", checked: value } : { type: "text", value };
  const input = choices
    ? element("select", { name, id }, choices.map(option))
    : element("input", { name, id, ...state });
  Object.assign(input.dataset, dataset);
  const label = element("label", { for: id }, field.label);
  const group = element("div", { class: "form-group" }, label, element("div", { class: "form-fields" }, input));
  return new Handlebars.SafeString(group.outerHTML);
}
