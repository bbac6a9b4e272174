/** The laboratory bench: two pens of mice, and a legend. */
/** @import { Art } from "../../runner/drawing.js" */
/** @import { Words } from "../../runner/types.js" */
import { label, svg } from "../../runner/drawing.js";

export const WIDTH = 960;
export const HEIGHT = 500;
const PEN = { y: 46, width: 440, height: 356 };
const PEN_X = { control: 24, treated: 496 };
/** The room that one mouse takes at full size. */
const CELL = { width: 108, height: 80 };

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {element: SVGElement, scale: number}} Mouse
 */

/**
 * @param {Art} art
 * @param {Point} point
 * @param {number} scale
 * @returns {Mouse}
 */
export function mouse(art, { x, y }, scale) {
  const picture = art("mouse", 0, 0, 100, 70);
  /**
   * @param {string} name
   * @param {string} d
   */
  const mark = (name, d) =>
    svg("g", { class: `mark ${name}` }, svg("circle", { cx: -18, cy: -16, r: 13 }), svg("path", { d }));
  const element = svg(
    "g",
    { class: "mouse", transform: `translate(${x} ${y}) scale(${scale})` },
    picture.tagName === "image" && svg("ellipse", { class: "halo", rx: 52, ry: 38 }),
    picture,
    mark("plus", "M-25-16h14m-7-7v14"),
    mark("minus", "M-25-16h14"),
  );
  return { x, y, scale, element };
}

/**
 * @param {Mouse} animal
 * @param {boolean} expresses
 */
export function reveal(animal, expresses) {
  animal.element.classList.add(expresses ? "expressing" : "not-expressing");
  return animal;
}

/**
 * The number of columns at which this many mice are largest, with a liking for full rows.
 *
 * @param {number} count
 */
function arrange(count) {
  const layouts = Array.from({ length: count }, (_, index) => {
    const columns = index + 1;
    const rows = Math.ceil(count / columns);
    const fit = Math.min((PEN.width - 20) / columns / CELL.width, (PEN.height - 20) / rows / CELL.height);
    return { columns, scale: Math.min(fit, 1.3), merit: fit * (count % columns ? 0.8 : 1) };
  });
  return layouts.reduce((best, layout) => (layout.merit >= best.merit ? layout : best));
}

/**
 * @param {Art} art
 * @param {Words} words
 * @param {"control" | "treated"} name
 * @param {number} count
 * @param {{columns: number, scale: number}} layout
 */
function pen(art, words, name, count, { columns, scale }) {
  const box = { ...PEN, x: PEN_X[name] };
  const rows = Math.ceil(count / columns);
  const mice = Array.from({ length: count }, (_, index) => {
    const x = box.x + 10 + (((index % columns) + 0.5) * (box.width - 20)) / columns;
    const y = box.y + 10 + ((Math.floor(index / columns) + 0.5) * (box.height - 20)) / rows;
    return mouse(art, { x, y }, scale);
  });
  const ground = svg("rect", { class: "pen", rx: 16, ...box });
  const title = label(words[name], { x: box.x + box.width / 2, y: 24, columns: 60 });
  const element = svg("g", { "data-group": name }, ground, title, ...mice.map((animal) => animal.element));
  return { element, ground, box, mice };
}

/**
 * @param {Art} art
 * @param {Words} words
 * @param {string[]} states
 */
export function legend(art, words, states) {
  return states.flatMap((state, index) => {
    const x = 58 + index * 244;
    const sample = mouse(art, { x, y: 452 }, 0.62);
    if (state !== "unexamined") reveal(sample, state === "expressing");
    const columns = state === "unexamined" ? 13 : 17;
    return [sample.element, label(words[state], { x: x + 40, y: 452, columns, class: "legend" })];
  });
}

/**
 * Both pens, with every mouse grey and of one size.
 *
 * @param {Art} art
 * @param {Words} words
 * @param {number} controls
 * @param {number} treated
 */
export function bench(art, words, controls, treated) {
  const layout = arrange(Math.max(controls, treated));
  const pens = {
    control: pen(art, words, "control", controls, layout),
    treated: pen(art, words, "treated", treated, layout),
  };
  const element = svg(
    "svg",
    {
      class: "mouse-gene",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": `${words.control}: ${controls}. ${words.treated}: ${treated}.`,
    },
    svg("rect", { class: "bench", width: WIDTH, height: HEIGHT, rx: 18 }),
    pens.control.element,
    pens.treated.element,
  );
  return { element, ...pens };
}
