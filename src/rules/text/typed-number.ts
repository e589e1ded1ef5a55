const SIGN = /^[+-]/;

/**
 * A number as people type it: padded, with any dash for a minus, a decimal comma or grouped thousands.
 * Returns null for anything else.
 */
export function readTypedNumber(typed: string): number | null {
  const text = typed
    .normalize("NFKC")
    .replaceAll(/\p{Cf}/gu, "")
    .trim()
    .replace(/^[\u2010-\u2015\u2212]/, "-");
  const digits = text.replace(SIGN, "").trimStart();
  const size = magnitude(digits);
  return size !== null && text.startsWith("-") ? 0 - size : size;
}

/** Whether its one mark may as well come before three decimals as between thousands. */
export function hasTwoReadings(typed: string): boolean {
  return /^[^\d.,]*[1-9]\d{0,2}[.,]\d{3}\D*$/.test(typed.normalize("NFKC"));
}

function magnitude(digits: string): number | null {
  // No field takes three decimals, so 1,000 and 1.000 are read as a thousand.
  if (/^[1-9]\d{0,2}([ ,.'’])\d{3}(\1\d{3})*$/.test(digits)) return Number(digits.replaceAll(/\D/g, ""));
  return /^(\d+[.,]?\d*|[.,]\d+)$/.test(digits) ? Number(digits.replace(",", ".")) : null;
}
