/** Reads a number as people type it, in any script and with any separators. */

const DIGIT = /\p{Nd}/u;
/** Thousands in threes or, as in India, in twos before the last three. */
const GROUPED = /^[1-9]\d{0,2}([,. '])(?:(?:\d{3}\1)*|(?:\d{2}\1)+)\d{3}$/;
const MOST_DIGITS = 15;

/**
 * Unicode has each script's digits in a row, from zero to nine, and some such rows follow each other.
 *
 * @param {string} digit
 */
function digitValue(digit) {
  const code = digit.codePointAt(0) ?? 0;
  let before = 0;
  while (DIGIT.test(String.fromCodePoint(code - before - 1))) before++;
  return String(before % 10);
}

/**
 * @param {string} whole
 * @param {string} fraction
 * @returns {number[]} The number that they make, or none.
 */
function joined(whole, fraction = "") {
  const digits = GROUPED.test(whole) ? whole.replace(/\D/g, "") : whole;
  const sound = /^\d+$/.test(digits + fraction) && digits.length <= MOST_DIGITS;
  return sound ? [Number(`${digits}.${fraction}`)] : [];
}

/**
 * Every number that a text can mean: none, one, or two for a text such as `1,200`, the larger first.
 *
 * @param {string} text
 */
export function readings(text) {
  const typed = text
    // NFKC would turn 10² into 102.
    .replace(/\p{No}/gu, "?")
    .replace(/[’´٬]/g, "'")
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/\p{Nd}/gu, digitValue)
    .replace(/[−–]/g, "-")
    .replace(/،/g, ",")
    .replace(/。/g, ".")
    .trim();
  const [, sign, body] = typed.match(/^([-+]?) ?(.*)$/s) ?? [];
  // The Arabic decimal mark is never anything else.
  const [, whole, mark, fraction] = body.match(/^(.*)([.,٫])(\d*)$/s) ?? [];
  const found = [...joined(body), ...(mark && !whole.includes(mark) ? joined(whole, fraction) : [])];
  // Adding zero turns -0 into 0.
  return found.map((value) => (sign === "-" ? -value : value) + 0);
}
