/** Rows that are rated on one scale. */
/** @import { Input, Words } from "../types.js" */
/** @import { Scale } from "./scale.js" */
import { h } from "../dom.js";
import { anchors } from "./anchors.js";
import { inRows } from "./rows.js";
import { points } from "./scale.js";

/**
 * @param {Scale & {rows: {id: string, label: string}[]}} question
 * @param {string} id
 * @param {Words} texts
 * @returns {Input}
 */
export function input(question, id, texts) {
  const { parts, ...rows } = inRows(question.rows, id, (own) => points(question, own, texts));
  const captions = question.labels?.map((label) => h("span", {}, label));
  const scale = captions ? h("div", { class: "captions" }, ...captions) : anchors(question, `${id}-anchors`);
  const head = h("div", { class: "rated head", "aria-hidden": "true" }, h("span"), scale);
  for (const { element } of parts) element.oninput = () => element.classList.remove("lacking");
  return {
    ...rows,
    element: h(
      "div",
      { class: "matrix", role: "group", "aria-labelledby": id },
      head,
      ...parts.map((each) => each.element),
    ),
    lack() {
      const lacking = parts.filter(({ input, element }) =>
        element.classList.toggle("lacking", input.read() === undefined),
      );
      return lacking.length ? texts.rows_lacking : null;
    },
  };
}
