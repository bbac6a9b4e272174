/** Questions that are answered by picking one option. */
/** @import { Input, Words } from "../types.js" */
/** @import { Anchors } from "./anchors.js" */
import { fill, h } from "../dom.js";
import { anchors } from "./anchors.js";

/**
 * @param {{value: unknown, label: string, spoken?: string}[]} options
 * @param {string} id
 * @param {string} className
 * @returns {Input}
 */
function radios(options, id, className) {
  const buttons = options.map(({ value, spoken }) =>
    h("input", { type: "radio", name: id, value: String(value), "aria-label": spoken }),
  );
  const labels = options.map(({ label }, index) => h("label", {}, buttons[index], h("span", {}, label)));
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
export function choice({ options }, id) {
  return radios(options, id, "choice");
}

/**
 * @param {Anchors & {min: number, max: number, numbered: boolean}} question
 * @param {string} id
 * @param {Words} texts
 * @returns {Input}
 */
export function scale(question, id, texts) {
  const { min, max, numbered, left, middle, right } = question;
  const count = max - min + 1;
  const named = new Map([
    [(min + max) / 2, middle],
    [min, left],
    [max, right],
  ]);
  const options = Array.from({ length: count }, (_, index) => {
    const value = min + index;
    const place = numbered ? String(value) : fill(texts.scale_point, { position: index + 1, count });
    return {
      value,
      label: numbered ? fill("{value}", { value }) : "",
      spoken: [place, named.get(value)].filter(Boolean).join(": "),
    };
  });
  const input = radios(options, id, "points");
  return {
    ...input,
    element: h("div", { class: "scale" }, input.element, anchors(question, `${id}-anchors`)),
  };
}
