/** A typed number. */
/** @import { Input, Words } from "../types.js" */
import { fill, h, put } from "../dom.js";
import { readings } from "./numbers.js";

/**
 * @param {{min: number | null, max: number | null, integer: boolean}} question
 * @param {string} id
 * @param {Words} texts
 * @returns {Input}
 */
export function input({ min, max, integer }, id, texts) {
  // A native number box changes its value under a scroll wheel, and browsers disagree about a decimal comma in it.
  const keypad = min === null || min < 0 ? "text" : integer ? "numeric" : "decimal";
  const box = h("input", {
    class: "number",
    inputmode: keypad,
    autocomplete: "off",
    "aria-labelledby": id,
    dir: "ltr",
  });
  const which = h("div", {
    class: "choice readings",
    role: "radiogroup",
    "aria-label": texts.number_ambiguous,
  });
  box.oninput = () => which.replaceChildren();

  /** Where a whole number is asked for, `1,200` can only be 1200. */
  const possible = () => {
    const all = readings(box.value);
    return integer && all.some(Number.isInteger) ? all.filter(Number.isInteger) : all;
  };
  const read = () => {
    const values = possible();
    return values[
      values.length > 1 ? [...which.querySelectorAll("input")].findIndex((each) => each.checked) : 0
    ];
  };
  /** @param {number} value Worded so that it cannot be read in two ways itself. */
  const option = (value) => {
    const between = { number: box.value.trim(), low: Math.floor(value), high: Math.ceil(value) };
    const words = fill(Number.isInteger(value) ? "{value}" : texts.number_between, { value, ...between });
    return h("label", {}, h("input", { type: "radio", name: `${id}-reading` }), h("span", {}, words));
  };

  return {
    element: h("div", {}, box, which),
    read,
    draft: () => box.value,
    write(value) {
      box.value = String(value);
    },
    problem() {
      if (!box.value.trim()) return null;
      if (!possible().length) return texts.number_invalid;
      const value = read();
      if (value === undefined) {
        put(which, ...possible().map(option));
        return texts.number_ambiguous;
      }
      if (integer && !Number.isInteger(value)) return texts.number_not_whole;
      if (min !== null && value < min) return fill(texts.number_too_low, { min });
      if (max !== null && value > max) return fill(texts.number_too_high, { max });
      return null;
    },
  };
}
