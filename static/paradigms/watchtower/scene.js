/** Draws a kingdom. No bird is seen in flight, and all towers look alike: only the delay may carry information. */
/** @import { Art } from "../../runner/drawing.js" */
/** @import { Words } from "../../runner/types.js" */
/** @import { Layout, Place } from "./layout.js" */
import { label, svg } from "../../runner/drawing.js";

/**
 * @typedef {"lit" | "quiet" | "unknown"} Mark
 * @typedef {{element: SVGElement, text: string}} Signal It shows once its element has the class `lit`.
 */

const NOTICE = { art: "pigeon", x: 505, y: 245, height: 170 };

/**
 * @param {Place} place
 * @param {string} text
 * @param {Mark} mark
 */
function caption({ caption: spot }, text, mark) {
  const kind = mark === "lit" ? "" : "muted";
  return label(text, { ...spot, class: `signal caption ${kind} ${spot.class ?? ""}` });
}

/**
 * @param {Art} art
 * @param {Words} words
 * @param {string} name
 * @param {Place} place
 * @param {Mark} mark What it shows when it is lit.
 * @returns {Signal}
 */
function building(art, words, name, place, mark) {
  const { x, y, size, radius } = place;
  const names = place.names.map((word) => words[word]);
  const said = words[mark === "lit" ? place.signal : mark];
  const ring = { lit: "disc", quiet: "", unknown: "ring" }[mark];
  const element = svg(
    "g",
    { class: "building", "data-place": name },
    ring && svg("circle", { class: `signal ${ring}`, cx: x, cy: y, r: radius }),
    art(place.art, x, y, size),
    place.name && label(names[names.length - 1], place.name),
    caption(place, said, mark),
  );
  return { element, text: names.length ? `${names.join(", ")}: ${said}` : said };
}

/**
 * @param {Art} art
 * @param {Words} words
 * @param {Layout} layout
 * @param {Record<string, Mark>} marks By place, where it is not `lit`.
 */
export function kingdom(art, words, { places, trails }, marks) {
  const signals = Object.fromEntries(
    Object.entries(places).map(([name, at]) => [name, building(art, words, name, at, marks[name] ?? "lit")]),
  );
  const names = new Set(["border", ...Object.values(places).flatMap((place) => place.names)]);
  const description = [...names].map((name) => words[name]).join(", ");
  const element = svg(
    "svg",
    { class: "watchtower", viewBox: "0 0 960 500", role: "img", "aria-label": description },
    art("land", 480, 250, 960, 500),
    svg("g", { transform: "rotate(-90 68 250)" }, label(words.border, { x: 68, y: 250, class: "border" })),
    trails && svg("path", { class: "trail", d: trails }),
    ...Object.values(signals).map((signal) => signal.element),
  );
  return { element, signals };
}

/**
 * @param {Art} art
 * @param {Words} words
 * @param {Layout} layout
 * @returns {Signal}
 */
export function lostNotice(art, words, { notice = {} }) {
  const { x, y, height, art: slot } = { ...NOTICE, ...notice };
  const picture = svg(
    "g",
    { transform: `translate(${x} ${y - 0.24 * height}) scale(${height / NOTICE.height})` },
    art(slot, 0, 0, 68),
    svg("path", { class: "cross", d: "M-27-24l54 50m0-50l-54 50" }),
  );
  const element = svg(
    "g",
    { "data-place": "lost" },
    svg(
      "g",
      { class: "signal" },
      svg("rect", { class: "notice", x: x - 120, y: y - height / 2, width: 240, height, rx: 14 }),
      picture,
      label(words.lost, { x, y: y + 0.22 * height, columns: 19 }),
    ),
  );
  return { element, text: words.lost };
}

/**
 * The kingdom at rest, or the test case, in which every place is lit unless `marks` says otherwise.
 *
 * @param {Art} art
 * @param {Words} words
 * @param {Layout} layout
 * @param {{view: "overview" | "test", marks?: Record<string, Mark>}} scene
 */
export function still(art, words, layout, { view, marks = {} }) {
  const { element, signals } = kingdom(art, words, layout, marks);
  if (view === "test") {
    const all = Object.values(signals);
    for (const signal of all) signal.element.classList.add("lit");
    element.setAttribute("aria-label", all.map((signal) => signal.text).join(". "));
    return element;
  }
  for (const { x, y, size, loft } of Object.values(layout.places)) {
    if (loft) element.append(art("pigeon", x + 0.575 * size, y + 0.3 * size, 0.3875 * size));
  }
  return element;
}
