/** Sliders that must sum to a total. None can be moved beyond what the others leave. */
/** @import { Input, Words } from "../types.js" */
import { fill, h, put } from "../dom.js";
import { inRows } from "./rows.js";
import { input as slider } from "./slider.js";

/**
 * @param {{total: number, rows: {id: string, label: string}[]}} question
 * @param {string} id
 * @param {Words} texts
 * @returns {Input}
 */
export function input({ total, rows: given }, id, texts) {
  const scale = { min: 0, max: total, step: 1, descending: false, left: "", middle: null, right: "" };
  const { parts, ...rows } = inRows(given, id, (own) => slider(scale, own, texts));
  /** @param {Input} own */
  const share = (own) => Number(own.read() ?? 0);
  const left = () => parts.reduce((rest, { input }) => rest - share(input), total);
  const tally = h("p", { class: "tally", role: "status" });
  const update = () => {
    put(tally, fill(texts.shares_left, { left: left(), total }));
    tally.classList.toggle("complete", left() === 0);
  };
  for (const { input, element } of parts) {
    element.oninput = () => {
      if (left() < 0) input.write(share(input) + left());
      update();
    };
  }
  update();
  return {
    element: h(
      "div",
      { class: "shares", role: "group", "aria-labelledby": id },
      ...parts.map((each) => each.element),
      tally,
    ),
    draft: rows.read,
    read: () => rows.read() && Object.fromEntries(parts.map(({ id, input }) => [id, share(input)])),
    write(values) {
      rows.write(values);
      update();
    },
    clear() {
      rows.clear();
      update();
    },
    problem: () => (rows.read() && left() ? fill(texts.shares_unspent, { left: left(), total }) : null),
  };
}
