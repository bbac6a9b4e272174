/** @import { Input } from "../types.js" */
import { h } from "../dom.js";

/**
 * @param {object} _question
 * @param {string} id
 * @returns {Input}
 */
export function input(_question, id) {
  const box = h("input", { type: "checkbox", "aria-labelledby": id });
  return {
    element: box,
    read: () => box.checked,
    write(value) {
      box.checked = value;
    },
  };
}
