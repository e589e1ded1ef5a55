import { Handlebars } from "./handlebars.ts";

const { SafeString, escapeExpression } = Handlebars;

function selectOptions(choices, { hash }) {
  const { blank, localize, sort, valueAttr = "value", labelAttr = "label" } = hash;
  const chosen = hash.selected instanceof Set ? [...hash.selected] : [hash.selected ?? []].flat();
  const options = Object.entries<any>(choices).map(([key, choice]) => {
    const isObject = typeof choice === "object";
    const label = isObject ? choice[labelAttr] : choice;
    const value = isObject && (Array.isArray(choices) || hash.valueAttr) ? (choice[valueAttr] ?? key) : key;
    return {
      value,
      label: localize ? game.i18n.localize(label) : label,
      group: choice.group,
      disabled: choice.disabled,
    };
  });
  if (sort) options.sort((a, b) => a.label.localeCompare(b.label));
  if (blank != null) options.unshift({ value: "", label: blank, group: undefined, disabled: false });
  const draw = ({ value, label, disabled }) => {
    const flags = (chosen.map(String).includes(String(value)) ? " selected" : "") + (disabled ? " disabled" : "");
    return `<option value="${escapeExpression(value)}"${flags}>${escapeExpression(label)}</option>`;
  };
  const groups = [...new Set(options.map(({ group }) => group))].map((group) => {
    const html = options
      .filter((option) => option.group === group)
      .map(draw)
      .join("");
    const label = group && localize ? game.i18n.localize(group) : group;
    return group ? `<optgroup label="${escapeExpression(label)}">${html}</optgroup>` : html;
  });
  return new SafeString(groups.join(""));
}

function numberFormat(value, { hash: { decimals = 0, sign = false } }) {
  return (sign && value >= 0 ? "+" : "") + Number(value).toFixed(decimals);
}

/** The helpers that both generations are known to have. Those that draw core's own form markup are not modelled. */
export function registerCoreHelpers(): void {
  Handlebars.registerHelper({
    checked: (value) => (value ? "checked" : ""),
    disabled: (value) => (value ? "disabled" : ""),
    concat: (...values) => new SafeString(values.slice(0, -1).join("")),
    ifThen: (test, yes, no) => (test ? yes : no),
    localize: (key, { hash }) =>
      Object.keys(hash).length > 0 ? game.i18n.format(String(key), hash) : game.i18n.localize(String(key)),
    object: ({ hash }) => hash,
    numberFormat,
    selectOptions,
    eq: (a, b) => a === b,
    ne: (a, b) => a !== b,
    gt: (a, b) => a > b,
    gte: (a, b) => a >= b,
    not: (value) => !value,
    and: (...values) => values.slice(0, -1).every(Boolean),
    or: (...values) => values.slice(0, -1).some(Boolean),
  });
  for (const name of ["editor", "numberInput", "radioBoxes", "formInput", "formGroup"]) {
    Handlebars.registerHelper(name, () => {
      throw new Error(`The double does not model the Handlebars helper "${name}".`);
    });
  }
}
