/** @import { Input } from "../types.js" */
import { h } from "../dom.js";
import { loadStyles } from "../drawing.js";

await loadStyles(new URL("stars.css", import.meta.url));

/**
 * @param {{min: number, max: number, symbol: string}} question
 * @param {string} id
 * @returns {Input}
 */
export function input({ min, max, symbol }, id) {
  const counts = Array.from({ length: max - min + 1 }, (_, index) => min + index);
  const options = counts.map((count) => h("option", { value: count }, symbol.repeat(count)));
  const menu = h("select", { class: "stars", "aria-labelledby": id }, h("option", { value: "" }), ...options);
  return {
    element: menu,
    read: () => (menu.value ? Number(menu.value) : undefined),
    write(value) {
      menu.value = String(value);
    },
  };
}
