/** A rating on a row of points. */
/** @import { Input, Words } from "../types.js" */
/** @import { Anchors } from "./anchors.js" */
import { fill, h } from "../dom.js";
import { anchors } from "./anchors.js";
import { radios } from "./choice.js";

/** @typedef {Anchors & {min: number, max: number, numbered: boolean, labels?: string[]}} Scale */

/**
 * The points alone.
 *
 * @param {Scale} question
 * @param {string} id
 * @param {Words} texts
 */
export function points({ min, max, numbered, left, middle, right, labels }, id, texts) {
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
      caption: labels?.[index],
      spoken: [place, labels?.[index] ?? named.get(value)].filter(Boolean).join(": "),
    };
  });
  return radios(options, id, labels ? "points labelled" : "points");
}

/**
 * @param {Scale} question
 * @param {string} id
 * @param {Words} texts
 * @returns {Input}
 */
export function input(question, id, texts) {
  const row = points(question, id, texts);
  const ends = !question.labels && anchors(question, `${id}-anchors`);
  return { ...row, element: h("div", { class: "scale" }, row.element, ends) };
}
