/** All cases at once: a row for each, or a grid of pictures. */
/** @import { Observed } from "../figures/case.js" */
/** @import { Display } from "../types.js" */
import { h } from "../dom.js";
import { loadStyles } from "../drawing.js";
import { describe, picture, state, unpack } from "../figures/case.js";
import { figureStep } from "../figures/step.js";

await loadStyles(new URL("../figures/cases.css", import.meta.url));

/**
 * @param {Observed} observed
 * @param {Display} display
 */
function rows(observed, display) {
  const { unit, variables, cases } = observed;
  const headings = [unit, ...variables.map(({ label }) => label)].map((text) =>
    h("th", { scope: "col" }, text),
  );
  const body = cases.map((packed, index) => {
    const values = unpack(observed, packed);
    return h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        h("div", {}, h("span", {}, `${index + 1}`), picture(observed, values, display)),
      ),
      ...variables.map((variable) => h("td", {}, state(variable, values[variable.name]))),
    );
  });
  return h(
    "table",
    { class: "case-rows flowing" },
    h("thead", {}, h("tr", {}, ...headings)),
    h("tbody", {}, ...body),
  );
}

/**
 * @param {Observed & {per_row: number}} observed
 * @param {Display} display
 */
function grid(observed, display) {
  const tiles = observed.cases.map((packed, index) => {
    const values = unpack(observed, packed);
    const drawn = picture(observed, values, display);
    const parts = drawn
      ? [drawn]
      : observed.variables.map((variable) => state(variable, values[variable.name]));
    const tag = h("span", { class: "tag" }, `${observed.unit} ${index + 1}`);
    return h(
      "li",
      {},
      h("div", { role: "img", "aria-label": describe(observed, index + 1, values) }, ...parts, tag),
    );
  });
  const element = h("ol", { class: "case-grid flowing" }, ...tiles);
  element.style.setProperty("--per-row", String(observed.per_row));
  return element;
}

export const { play, replay } = figureStep((figure, display) =>
  (figure.per_row ? grid : rows)(figure, display),
);
