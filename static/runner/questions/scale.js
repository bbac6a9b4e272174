/** A rating on a row of points. */
/** @import { Input, Words } from "../types.js" */
/** @import { Anchors } from "./anchors.js" */
import { fill, h } from "../dom.js";
import { anchors } from "./anchors.js";
import { radios } from "./choice.js";

/**
 * @param {Anchors & {min: number, max: number, numbered: boolean}} question
 * @param {string} id
 * @param {Words} texts
 * @returns {Input}
 */
export function input(question, id, texts) {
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
  const points = radios(options, id, "points");
  return {
    ...points,
    element: h("div", { class: "scale" }, points.element, anchors(question, `${id}-anchors`)),
  };
}
