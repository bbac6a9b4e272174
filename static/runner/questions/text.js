/** Free text. */
/** @import { Input } from "../types.js" */
import { h } from "../dom.js";

/**
 * @param {{max_length: number, lines: number}} question
 * @param {string} id
 * @returns {Input}
 */
export function input({ max_length, lines }, id) {
  const attributes = {
    class: "text",
    maxlength: max_length,
    autocomplete: "off",
    "aria-labelledby": id,
    dir: "auto",
  };
  const box = lines > 1 ? h("textarea", { ...attributes, rows: lines }) : h("input", attributes);
  return {
    element: box,
    // NUL and half of a surrogate pair are not text that a database can hold.
    read: () => box.value.trim().replace(/[\0\p{Surrogate}]/gu, "\uFFFD") || undefined,
    draft: () => box.value,
    write(value) {
      box.value = value;
    },
  };
}
