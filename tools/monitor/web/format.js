// Numbers with their units, and Java's names as a Java programmer writes them.

const grouped = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const BYTE_UNITS = ["B", "KiB", "MiB", "GiB", "TiB", "PiB"];

/** @type {Record<string, string>} */
const PRIMITIVES = { Z: "boolean", B: "byte", C: "char", S: "short", I: "int", J: "long", F: "float", D: "double" };

/** @param {number} value */
export function count(value) {
  return grouped.format(value);
}

/** @param {number} value */
export function signed(value) {
  return value === 0 ? "0" : `${value > 0 ? "+" : "−"}${count(Math.abs(value))}`;
}

/**
 * @param {number} value
 * @param {string} one
 * @param {string} many
 */
export function counted(value, one, many = `${one}s`) {
  return `${count(value)} ${value === 1 ? one : many}`;
}

/**
 * The largest unit that is no larger than `value` bytes.
 * @param {number} value
 */
export function byteUnit(value) {
  const power = Math.min(Math.floor(Math.log2(Math.max(Math.abs(value), 1)) / 10), BYTE_UNITS.length - 1);
  return { name: BYTE_UNITS[power], size: 1024 ** power };
}

/** @param {number} value */
export function bytes(value) {
  const unit = byteUnit(value);
  const scaled = value / unit.size;
  const isWhole = unit.size === 1 || scaled >= 100 || (unit.name === "KiB" && Number.isInteger(scaled));
  return `${scaled.toFixed(isWhole ? 0 : 1)} ${unit.name}`;
}

/** @param {number} value */
export function millis(value) {
  return value < 10000 ? `${count(value)} ms` : `${(value / 1000).toFixed(1)} s`;
}

/** @param {number} value in milliseconds */
export function duration(value) {
  const seconds = Math.max(Math.round(value / 1000), 0);
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return `${count(Math.floor(minutes / 60))} h ${minutes % 60} min`;
  return minutes > 0 ? `${minutes} min ${seconds % 60} s` : `${seconds} s`;
}

/** @param {number} time as `Date.now()` gives it */
export function timeOfDay(time) {
  return new Date(time).toLocaleTimeString("en-GB");
}

/** @param {number} value from 0 to 100 */
export function percent(value) {
  return value > 0 && value < 0.5 ? "<1%" : `${value.toFixed(0)}%`;
}

/** @param {number} value */
export function address(value) {
  return `0x${value.toString(16)}`;
}

/**
 * Turns Class.getName()'s `[[Ljava.lang.String;` into `java.lang.String[][]`.
 * @param {string} name
 */
export function className(name) {
  const match = /^(\[+)(?:L(.+);|([ZBCSIJFD]))$/s.exec(name);
  return match ? (match[2] ?? PRIMITIVES[match[3]]) + "[]".repeat(match[1].length) : name;
}

/** @param {unknown} error */
export function reason(error) {
  return error instanceof Error ? error.message : String(error);
}
