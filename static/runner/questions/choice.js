/** A choice between options. */
/** @import { Input } from "../types.js" */
import { h } from "../dom.js";

/**
 * @param {{value: unknown, label: string, caption?: string, spoken?: string}[]} options
 * @param {string} id
 * @param {string} className
 * @returns {Input}
 */
export function radios(options, id, className) {
  const buttons = options.map(({ value, spoken }) =>
    h("input", { type: "radio", name: id, value: String(value), "aria-label": spoken }),
  );
  const labels = options.map(({ label, caption }, index) =>
    h("label", {}, buttons[index], h("span", {}, label), caption && h("span", { class: "caption" }, caption)),
  );
  return {
    element: h("div", { class: className, role: "radiogroup", "aria-labelledby": id }, ...labels),
    read: () => options[buttons.findIndex((button) => button.checked)]?.value,
    write(value) {
      for (const button of buttons) button.checked = button.value === String(value);
    },
    clear() {
      for (const button of buttons) button.checked = false;
    },
  };
}

/**
 * @param {{options: {value: unknown, label: string}[]}} question
 * @param {string} id
 */
export function input({ options }, id) {
  return radios(options, id, "choice");
}
