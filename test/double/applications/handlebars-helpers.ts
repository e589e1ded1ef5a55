import { Handlebars } from "./handlebars.ts";

const NOT_MODELLED = `checked disabled concat editor ifThen numberFormat numberInput object radioBoxes selectOptions
  formInput formGroup gt gte`.split(/\s+/);

/** Core's other helpers throw, since each would also hide a template variable of its name. */
export function registerCoreHelpers(): void {
  Handlebars.registerHelper({
    localize: (key, { hash }) =>
      Object.keys(hash).length > 0 ? game.i18n.format(String(key), hash) : game.i18n.localize(String(key)),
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
