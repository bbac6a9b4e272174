/** Any number of options. */
/** @import { Input, Words } from "../types.js" */
import { fill, h } from "../dom.js";

/**
 * @param {{options: {value: string, label: string}[], at_least: number, at_most: number}} question
 * @param {string} id
 * @param {Words} texts
 * @returns {Input}
 */
export function input({ options, at_least, at_most }, id, texts) {
  const boxes = options.map(({ value }) => h("input", { type: "checkbox", value }));
  const labels = options.map(({ label }, index) => h("label", {}, boxes[index], h("span", {}, label)));
  const ticked = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const range = fill(at_least === at_most ? texts.boxes_exactly : texts.boxes_between, {
    least: at_least,
    most: Math.min(at_most, options.length),
  });
  const isLimited = at_least > 1 || at_most < options.length;
  const advice = h("p", { class: "advice", id: `${id}-advice` }, isLimited ? range : texts.boxes_any);
  const group = { class: "choice", role: "group", "aria-labelledby": id, "aria-describedby": advice.id };
  return {
    element: h("div", {}, advice, h("div", group, ...labels)),
    read: () => (ticked().length ? ticked() : undefined),
    write(values) {
      for (const box of boxes) box.checked = values.includes(box.value);
    },
    problem() {
      const count = ticked().length;
      return count && (count < at_least || count > at_most) ? range : null;
    },
  };
}
