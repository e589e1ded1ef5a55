const CONTROLS = "input[name], select[name], textarea[name], prose-mirror[name]";

export class FormDataExtended extends FormData {
  #object: Record<string, unknown> = {};

  constructor(form: HTMLFormElement, { disabled = false, readonly = true } = {}) {
    super();
    const all = [...form.querySelectorAll<any>(CONTROLS)].filter((control) => control.name);
    const sent = all.filter(
      (control) =>
        (disabled || !(control.disabled || control.closest("fieldset[disabled]"))) && (readonly || !control.readOnly),
    );
    for (const name of new Set(sent.map((control) => control.name))) {
      const namesakes = all.filter((control) => control.name === name);
      this.set(name, readGroup(namesakes));
    }
  }

  get object() {
    return this.#object;
  }

  set(name: string, value) {
    this.#object[name] = value;
    super.set(name, Array.isArray(value) ? JSON.stringify(value) : String(value));
  }
}

function readGroup(controls) {
  if (controls.every(({ type }) => type === "radio")) {
    const chosen = controls.find(({ checked }) => checked);
    return chosen ? cast(chosen.value, chosen.dataset.dtype) : null;
  }
  return controls.length > 1 ? controls.map(read) : read(controls[0]);
}

function read(control) {
  const { type, value, checked, dataset } = control;
  if (type === "checkbox") {
    if (!control.hasAttribute("value") || dataset.dtype === "Boolean") return checked;
    return checked ? cast(value, dataset.dtype) : null;
  }
  if (type === "select-multiple")
    return [...control.selectedOptions].map((option) => cast(option.value, dataset.dtype));
  return cast(value, dataset.dtype ?? (type === "number" || type === "range" ? "Number" : "String"));
}

function cast(value: string, dtype?: string) {
  if (dtype === "Number") return value === "" ? null : Number(value);
  if (dtype === "Boolean") return value === "true";
  return dtype === "JSON" ? JSON.parse(value) : value;
}
