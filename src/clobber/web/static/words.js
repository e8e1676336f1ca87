// The page's language. Its messages are in the same catalogues as the terminal's.

import { settings } from "./settings.js";

/** @typedef {Record<string, string | number>} Fields */

export const language = document.documentElement.lang;

/**
 * A message, with its `{fields}` filled in. Numbers get the language's digits.
 * @param {string} message
 * @param {Fields} [fields]
 */
export function _(message, fields = {}) {
  const found = settings.messages[message];
  return filled(typeof found === "string" ? found : message, fields);
}

/**
 * The form that fits `count`, which is also the field `{count}`.
 * @param {string} singular @param {string} plural @param {number} count
 */
export function ngettext(singular, plural, count) {
  const forms = settings.messages[singular];
  const form = settings.plurals[count < 200 ? count : 100 + (count % 100)];
  return filled(Array.isArray(forms) ? forms[form] : count === 1 ? singular : plural, { count });
}

/** @param {string | number} text @returns {string} */
export function digits(text) {
  const own = [..._("0123456789")];
  return String(text).replace(/[0-9]/g, (digit) => own[Number(digit)]);
}

/** An estimate never shows as 0 or 100. @param {number} chance */
export function wholePercent(chance) {
  return Math.min(99, Math.max(1, Math.round(100 * chance)));
}

/** The server's reasons are clauses. @param {string} text */
export function sentence(text) {
  return /^[a-z]+[ :]/.test(text) ? text[0].toUpperCase() + text.slice(1) : text;
}

/** @param {string} text @param {Fields} fields */
function filled(text, fields) {
  return text.replace(/\{(\w+)\}/g, (whole, name) => {
    const field = fields[name] ?? whole;
    return typeof field === "number" ? digits(field) : field;
  });
}
