const isPlain = (value) => value != null && Object.getPrototypeOf(value) === Object.prototype;

/** Application options merge objects and concatenate arrays. */
export function mergeOptions(target, source) {
  for (const [key, value] of Object.entries(source)) {
    if (Array.isArray(value)) target[key] = [...(Array.isArray(target[key]) ? target[key] : []), ...value];
    else if (isPlain(value)) target[key] = mergeOptions(isPlain(target[key]) ? target[key] : {}, value);
    else target[key] = value;
  }
  return target;
}
