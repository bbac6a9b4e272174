/** Two laboratory records side by side: a row per culture, a column per day, and a cross on the day of the effect. */
/** @import { Child } from "../runner/dom.js" */
/** @import { Art } from "../runner/drawing.js" */
/** @import { Paradigm, Words } from "../runner/types.js" */
import { h } from "../runner/dom.js";
import { loadArt, svg } from "../runner/drawing.js";

/** @typedef {{days: number, treated: number[], control: number[]}} Records Per culture: its effect's day, or 0. */

const GROUPS = /** @type {const} */ (["treated", "control"]);
const FILES = { treated: "treated.svg", control: "control.svg" };
/** A long table goes on in a second block, so that its rows stay large enough to read. */
const ROWS = 20;

/** @param {number} [day] */
function cross(day) {
  const strokes = svg("path", { d: "M2 2l10 10m0-10L2 12" });
  return svg("svg", { class: "cross", viewBox: "0 0 14 14", "data-day": day }, strokes);
}

/**
 * @param {number[]} cultures
 * @param {number} first The number of the first.
 * @param {number[]} days
 * @param {Words} words
 */
function block(cultures, first, days, words) {
  /** @type {(kind: string, name: string, cells: Child[]) => Element[]} */
  const row = (kind, name, cells) => [
    h("span", { class: `cell name ${kind}` }, name),
    ...cells.map((content) => h("span", { class: `cell ${kind}` }, content)),
  ];
  const rows = cultures.flatMap((effect, index) => {
    const cells = days.map((day) => day === effect && cross(day));
    return row(index % 2 ? "" : "shaded", String(first + index), cells);
  });
  const heads = row("head", words.culture, days.map(String));
  return h("div", { class: "block" }, h("b", { class: "days" }, words.day), ...heads, ...rows);
}

/**
 * The records are laid out as text, because a drawing of this many rows would shrink beyond reading.
 *
 * @param {Art} art
 * @param {Records} records
 * @param {Words} words
 */
function draw(art, records, words) {
  const days = Array.from({ length: records.days }, (_, index) => index + 1);
  const sheets = GROUPS.map((group) => {
    const parts = [records[group].slice(0, ROWS), records[group].slice(ROWS)].filter((part) => part.length);
    return h(
      "div",
      { class: "record", "data-group": group },
      h(
        "div",
        { class: "record-top" },
        svg("svg", { viewBox: "0 0 64 52" }, art(group, 32, 26, 64, 52)),
        h("div", {}, h("b", {}, words[group]), h("p", { class: "key" }, cross(), words.effect)),
      ),
      h(
        "div",
        { class: "blocks" },
        ...parts.map((part, index) => block(part, 1 + index * ROWS, days, words)),
      ),
    );
  });
  const spoken = GROUPS.map((group) => {
    const perDay = days.map(
      (day) => `${words.day} ${day}: ${records[group].filter((at) => at === day).length}`,
    );
    return `${words[group]}. ${words.effect}. ${perDay.join(", ")}.`;
  });
  const element = h(
    "div",
    { class: "timed-tables flowing", role: "img", "aria-label": spoken.join(" ") },
    ...sheets,
  );
  element.style.setProperty("--days", String(records.days));
  element.style.setProperty("--rows", String(Math.min(ROWS, records.treated.length)));
  return element;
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
