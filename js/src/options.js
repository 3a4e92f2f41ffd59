// Checks the names and types of options. JSON would drop a function, and Go a misspelt name, without a word.

/** @import { Base, FixOptions, Labels, Player, SanitizeOptions } from "./index.js" */

/**
 * Throws unless a value is of its type. The name says where the value is, as in "options.players[0].host".
 * @typedef {(value: any, name: string) => void} Validator
 */

/**
 * @param {string} expected
 * @param {(value: any) => boolean} matches
 * @returns {Validator}
 */
function type(expected, matches) {
  return (value, name) => {
    if (!matches(value)) throw new TypeError(`feedhtml: ${name} must be ${expected}, not ${describe(value)}`);
  };
}

/** @param {unknown} value */
function describe(value) {
  if (typeof value === "string") return "a string";
  if (typeof value === "function") return "a function";
  if (typeof value === "object" && value !== null) return `an instance of ${value.constructor?.name ?? "Object"}`;
  return String(value);
}

export const string = type("a string", (value) => typeof value === "string");
const boolean = type("true or false", (value) => typeof value === "boolean");
const count = type("a whole number of 0 or more", (value) => Number.isSafeInteger(value) && value >= 0);
const array = type("an array", Array.isArray);
const object = type("a plain object", (value) => Object.prototype.toString.call(value) === "[object Object]");

/**
 * @param {Validator} validateEntry
 * @returns {Validator}
 */
function arrayOf(validateEntry) {
  return (value, name) => {
    array(value, name);
    for (const [i, entry] of value.entries()) validateEntry(entry, `${name}[${i}]`);
  };
}

/**
 * A field that is undefined or null counts as not given, as an item's missing link often is.
 * @param {Record<string, Validator>} fields
 * @returns {Validator}
 */
function objectOf(fields) {
  return (value, name) => {
    object(value, name);
    for (const [key, field] of Object.entries(value)) {
      if (!Object.hasOwn(fields, key)) throw new TypeError(`feedhtml: ${name}.${key} is unknown; ${hint(key, fields)}`);
      if (field !== undefined && field !== null) fields[key](field, `${name}.${key}`);
    }
  };
}

/**
 * @param {string} unknown
 * @param {object} fields
 */
function hint(unknown, fields) {
  const names = Object.keys(fields);
  const meant = names.find((name) => name.toLowerCase() === unknown.toLowerCase().replace(/[-_]/g, ""));
  return meant ? `did you mean ${meant}?` : `the names are ${names.join(", ")}`;
}

const strings = arrayOf(string);

/** @type {Record<keyof Base, Validator>} */
const baseFields = { link: string, feedURL: string };

/** @type {Record<keyof Player, Validator>} */
const playerFields = { host: string, path: string, service: string, name: string, height: count };

/** @type {Record<keyof Labels, Validator>} */
const labelFields = { notice: string, allow: string, open: string };

/** @type {Record<keyof SanitizeOptions, Validator>} */
const sanitizeFields = {
  ...baseFields,
  extended: boolean,

  textElements: boolean,
  codeLanguages: boolean,
  mathML: boolean,
  footnotes: boolean,
  morePlayers: boolean,
  svgImages: boolean,
  frameLinks: boolean,
  altText: boolean,
  lazyImages: boolean,
  dropHidden: boolean,
  cssDirection: boolean,
  taskBoxes: boolean,
  dropPixels: boolean,
  dropTracking: boolean,
  readableColors: boolean,
  repairs: boolean,
  labelEmptyLinks: boolean,
  maxBytes: count,

  deferImages: boolean,
  noReferrer: boolean,
  sameTab: boolean,
  embedLinks: boolean,
  noStyles: boolean,
  idPrefix: string,
  extensions: strings,
  readerHost: string,
  hold: boolean,
  labels: objectOf(labelFields),

  allowPrivateHosts: boolean,
  players: arrayOf(objectOf(playerFields)),
  linkSchemes: strings,
};

/** @type {Record<keyof FixOptions, Validator>} */
const fixFields = {
  ...baseFields,
  css: (value, name) => (Array.isArray(value) ? strings : string)(value, name),
  ignore: strings,
};

export const validateOptions = {
  sanitize: objectOf(sanitizeFields),
  check: objectOf(baseFields),
  fix: objectOf(fixFields),
};
