// Numbers as people type and read them.

/** @typedef {{ low: number, high: number, step: number, whole?: boolean, openEnded?: boolean }} Range */

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** Reads 0.6, 60%, 0,6 and 3/5. NaN for anything else. @param {string} text */
export function parseNumber(text) {
  const decimal = (/** @type {string} */ part) => {
    const tidy = part.trim().replace(",", ".");
    return DECIMAL.test(tidy) ? Number(tidy) : NaN;
  };
  const tidy = text.normalize("NFKC").trim().replace("−", "-").replace("⁄", "/");
  if (tidy.endsWith("%")) return Number((decimal(tidy.slice(0, -1)) / 100).toPrecision(15));
  const parts = tidy.split("/");
  const value = parts.length === 2 ? decimal(parts[0]) / decimal(parts[1]) : decimal(tidy);
  return Number.isFinite(value) ? value : NaN;
}

/** Short, but never rounded to a whole number that it is not. @param {number} value */
export function formatNumber(value) {
  const short = Number(value.toPrecision(4));
  return String(Number.isInteger(short) ? Number(value.toPrecision(12)) : short);
}

/** Why a typed number is refused, if it is. @param {string} text @param {number} value @param {Range} range */
export function objection(text, value, { low, high, whole, openEnded }) {
  if (Number.isNaN(value)) {
    const what = text.trim() ? `“${text.trim()}” is not a number.` : "The field was empty.";
    return `${what} ${high === 1 ? "Try 0.6, 60% or 3/5." : `Try ${formatNumber(high)}.`}`;
  }
  if (high > 1 && /^\s*[1-9]\d{0,2},\d{3}\s*$/.test(text)) {
    return `“${text.trim()}” could be a decimal or thousands. Leave out the comma, or use a point.`;
  }
  if (value < low || (value > high && !openEnded)) {
    const range = openEnded ? `${low} or more` : `from ${low} to ${high}`;
    const hint = high === 1 && value > 1 && value <= 100 && !text.includes("%") && !text.includes("/");
    return `${text.trim()} is out of range: it must be ${range}.${hint ? ` Did you mean ${value}%?` : ""}`;
  }
  return whole && !Number.isInteger(value) ? `${text.trim()} is not a whole number.` : "";
}
