// Values as `docs/protocol.md` writes them.

/** The method by which an output, resource, reference, asset or archive gives its wire form. */
export const toWire = Symbol("toWire");

/**
 * How to read each tag that stands for one of our classes, whose modules add their own.
 *
 * @type {Map<string, (fields: Record<string, unknown>) => unknown>}
 */
export const readers = new Map();

/**
 * @param {unknown} value
 * @param {string} place Where it stands, for errors.
 * @param {unknown[]} holders The lists and objects that it is inside.
 * @returns {unknown}
 */
export function encode(value, place, holders = []) {
  switch (typeof value) {
    case "undefined":
      return null;
    case "boolean":
      return value;
    case "string":
      if (!value.isWellFormed()) throw new TypeError(`${place} holds half of a surrogate pair`);
      return value;
    case "number":
      return encodeNumber(value, place);
    case "bigint":
      if (BigInt.asIntN(64, value) !== value) throw new RangeError(`${place} does not fit in 64 bits`);
      return Number.isSafeInteger(Number(value)) ? Number(value) : { int: String(value) };
    case "object":
      return value === null ? null : encodeObject(value, place, holders);
    default:
      throw new TypeError(`${place} is a ${typeof value}, which is not data`);
  }
}

/**
 * @param {number} value
 * @param {string} place
 */
function encodeNumber(value, place) {
  if (!Number.isFinite(value)) throw new RangeError(`${place} is ${value}, which is not a finite number`);
  if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
  // It may have been rounded. With an exponent, the engine does not take it for an integer.
  return Reflect.get(JSON, "rawJSON")(value.toExponential());
}

/**
 * @param {object} value
 * @param {string} place
 * @param {unknown[]} holders
 */
function encodeObject(value, place, holders) {
  const ownForm = Reflect.get(value, toWire);
  if (ownForm !== undefined) return ownForm.call(value, place);
  if (holders.includes(value)) throw new TypeError(`${place} holds itself`);
  const inside = [...holders, value];
  if (Array.isArray(value))
    return Array.from(value, (item, index) => encode(item, `${place}[${index}]`, inside));
  return { object: encodeProperties(value, place, inside) };
}

/**
 * A plain object's properties, without the undefined ones.
 *
 * @param {unknown} value
 * @param {string} place
 * @param {unknown[]} [holders]
 */
export function encodeProperties(value, place, holders) {
  const entries = Object.entries(plainObject(value, place)).filter(([, field]) => field !== undefined);
  return Object.fromEntries(
    entries.map(([key, field]) => [
      encode(key, `a key of ${place}`),
      encode(field, `${place}.${key}`, holders),
    ]),
  );
}

/**
 * Refuses anything else, such as a `Map` or a `Date`, whose data would be lost unseen.
 *
 * @param {unknown} value
 * @param {string} place
 */
export function plainObject(value, place) {
  if (value instanceof Promise) throw new TypeError(`${place} is a promise; await it first`);
  if (typeof value === "object" && value !== null) {
    const prototype = Object.getPrototypeOf(value);
    if (prototype === null || Object.getPrototypeOf(prototype) === null) return value;
  }
  throw new TypeError(`${place} must be a plain object, not ${kindOf(value)}`);
}

/** @param {unknown} value */
export function kindOf(value) {
  if (value === null || value === undefined) return String(value);
  if (typeof value !== "object") return `a ${typeof value}`;
  return `an instance of ${Object.getPrototypeOf(value)?.constructor?.name ?? "Object"}`;
}

/**
 * @param {unknown} value
 * @param {string} place
 */
export function text(value, place) {
  if (typeof value !== "string") throw new TypeError(`${place} must be a string, not ${kindOf(value)}`);
  encode(value, place);
  return value;
}

/**
 * A `null` inside a value is data, and stays one.
 *
 * @param {unknown} wire
 * @returns {unknown}
 */
export function decode(wire) {
  if (typeof wire !== "object" || wire === null) return wire;
  if (Array.isArray(wire)) return wire.map(decode);
  const [tag, body] = Object.entries(wire)[0] ?? [""];
  if (tag === "int") return BigInt(body);
  // `fromEntries` defines properties, so `__proto__` is a key like any other.
  const fields = Object.fromEntries(Object.entries(body ?? {}).map(([key, field]) => [key, decode(field)]));
  if (tag === "object") return fields;
  const read = readers.get(tag);
  if (read === undefined) throw new TypeError(`the engine sent a value with the unknown tag "${tag}"`);
  return read(fields);
}
