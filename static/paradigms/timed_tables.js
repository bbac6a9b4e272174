/** Two laboratory records side by side: a row per culture, a column per day, and a cross on the day of the effect. */
/** @import { Art } from "../runner/drawing.js" */
/** @import { Paradigm, Words } from "../runner/types.js" */
import { label, loadArt, svg } from "../runner/drawing.js";

/** @typedef {{days: number, treated: number[], control: number[]}} Records Per culture: its effect's day, or 0. */

const GROUPS = /** @type {const} */ (["treated", "control"]);
const FILES = { treated: "treated.svg", control: "control.svg" };
/** A long table goes on in a second block, so that its rows stay large enough to read. */
const ROWS = 20;
const ROW = 17;
const TOP = 100;
const SHEET = 560;
const BLOCK = 256;
const NAMES = 66;

/**
 * @param {number[]} cultures
 * @param {number} first The number of the first.
 * @param {number} days
 * @param {Words} words
 */
function block(cultures, first, days, words) {
  const width = (BLOCK - NAMES) / days;
  const middle = (/** @type {number} */ day) => NAMES + (day - 0.5) * width;
  const columns = Array.from({ length: days }, (_, index) => index + 1);
  const rows = cultures.flatMap((day, index) => {
    const y = TOP + index * ROW;
    return [
      svg("rect", { class: index % 2 ? "row" : "row shaded", y, width: BLOCK, height: ROW }),
      label(String(first + index), { x: NAMES / 2, y: y + ROW / 2, class: "small" }),
      day > 0 &&
        svg("path", {
          class: "cross",
          "data-day": day,
          d: `M${middle(day) - 5} ${y + 3.5}l10 10m0-10l-10 10`,
        }),
    ];
  });
  const rules = columns.map((day) => `M${middle(day) - width / 2} ${TOP - 18}v${cultures.length * ROW + 18}`);
  return [
    label(words.culture, { x: NAMES / 2, y: TOP - 10, class: "small head" }),
    label(words.day, { x: (NAMES + BLOCK) / 2, y: TOP - 29, class: "small head" }),
    ...columns.map((day) => label(String(day), { x: middle(day), y: TOP - 10, class: "small head" })),
    ...rows,
    svg("path", { class: "rule", d: rules.join("") }),
    svg("path", { class: "rule strong", d: `M0 ${TOP}h${BLOCK}` }),
  ];
}

/**
 * @param {Art} art
 * @param {Records} records
 * @param {Words} words
 */
function draw(art, records, words) {
  const height = TOP + Math.min(ROWS, records.treated.length) * ROW + 14;
  const sheets = GROUPS.map((group, side) => {
    const parts = [records[group].slice(0, ROWS), records[group].slice(ROWS)].filter((part) => part.length);
    const margin = (SHEET - parts.length * BLOCK) / (parts.length + 1);
    return svg(
      "g",
      { "data-group": group, transform: `translate(${2 + side * (SHEET + 20)} 2)` },
      svg("rect", { class: "paper", width: SHEET, height, rx: 12 }),
      art(group, 48, 32, 64, 52),
      label(words[group], { x: 92, y: 20, columns: 200, class: "heading" }),
      svg("path", { class: "cross", d: "M93 39l10 10m0-10l-10 10" }),
      label(words.effect, { x: 112, y: 44, columns: 200, class: "small key" }),
      ...parts.map((part, index) =>
        svg(
          "g",
          { transform: `translate(${margin + index * (BLOCK + margin)} 0)` },
          ...block(part, 1 + index * ROWS, records.days, words),
        ),
      ),
    );
  });
  const spoken = GROUPS.map((group) => {
    const perDay = Array.from({ length: records.days }, (_, index) => {
      return `${words.day} ${index + 1}: ${records[group].filter((day) => day === index + 1).length}`;
    });
    return `${words[group]}. ${words.effect}. ${perDay.join(", ")}.`;
  });
  const viewBox = `0 0 ${2 * SHEET + 24} ${height + 4}`;
  return svg(
    "svg",
    { class: "timed-tables", viewBox, role: "img", "aria-label": spoken.join(" ") },
    ...sheets,
  );
}

/**
 * @param {Words} pictures
 * @returns {Promise<Paradigm>}
 */
export async function load(pictures) {
  const art = await loadArt(new URL("timed_tables/", import.meta.url), FILES, pictures);
  return {
    still: (scene, words) => draw(art, scene, words),
    trial: (records, words) => ({
      element: draw(art, records, words),
      play: async () => {},
      replay: async () => {},
    }),
  };
}
