// Small things done to plain values. None changes what it is given.

/** Whether two JSON values are equal. @param {any} a @param {any} b @returns {boolean} */
export function same(a, b) {
  if (a === b) return true;
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => same(a[key], b[key]));
}

/**
 * With `name` set, or for an empty value, left out.
 * @template T @param {Record<string, T>} record @param {string} name @param {T | null} value
 */
export function withEntry(record, name, value) {
  const { [name]: _, ...others } = record;
  return value === null || value === "" ? others : { ...others, [name]: value };
}

/** @template T @param {T[]} list @param {T} item @param {boolean} isIn */
export function withItem(list, item, isIn = !list.includes(item)) {
  const others = list.filter((each) => each !== item);
  return isIn ? [...others, item] : others;
}

/** @param {number} length */
export function range(length, first = 0) {
  return Array.from({ length }, (_, at) => first + at);
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

/** As the server writes numbers: 14,390 or 1.946M. @param {number} value */
export function figure(value, maximumSignificantDigits = 4) {
  const size = Math.abs(value);
  const notation = size >= 1e15 ? "scientific" : size >= 1e6 ? "compact" : "standard";
  return value.toLocaleString("en-US", { notation, maximumSignificantDigits });
}

/** @param {number} number @param {string} noun */
export function count(number, noun) {
  return `${number.toLocaleString("en-US")} ${noun}${number === 1 ? "" : "s"}`;
}
