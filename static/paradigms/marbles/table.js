/** The stage seen from above, and what stands on it. */
/** @import { Art } from "../../runner/drawing.js" */
/** @import { Words } from "../../runner/types.js" */
import { label, svg } from "../../runner/drawing.js";

/**
 * Times count from the start of the roll.
 *
 * @typedef {{x: number, y: number, width: number, height: number}} Rectangle
 *
 * @typedef {object} Clip
 * @property {Rectangle[]} walls
 * @property {Rectangle | null} barrier The sliding wall.
 * @property {number[][]} frames A time, then each marble's x and y. Movement between frames is straight.
 * @property {number | null} hit_ms
 * @property {number} outcome_ms
 * @property {boolean} through
 */

const VIEW = { x: -150, y: -16, width: 1100, height: 632 };
const MARBLES = ["runner", "striker"];
const DIAMETER = 60;
const GATE = { y: 200, width: 20, height: 200 };

/**
 * Each marble's x and y.
 *
 * @param {number[][]} frames
 * @param {number} time
 */
function placesAt(frames, time) {
  const next = frames.findIndex(([at]) => at > time);
  const [to, from] = [frames.at(next) ?? [], frames.at(next > 0 ? next - 1 : next) ?? []];
  const share = to === from ? 0 : (time - from[0]) / (to[0] - from[0]);
  const [, ...values] = from.map((value, index) => value + share * (to[index] - value));
  return [values.slice(0, 2), values.slice(2)].filter((place) => place.length);
}

/**
 * @param {Art} art
 * @param {Words} words
 * @param {string} name
 */
function marble(art, words, name) {
  return svg(
    "g",
    { "data-marble": name },
    svg("circle", { class: "shadow", cx: 3, cy: 4, r: DIAMETER / 2 }),
    art(name, 0, 0, DIAMETER),
    label(words[name], { x: 0, y: 0, class: "letter" }),
  );
}

/**
 * The corner is shorter than the sliding wall. There it is drawn let into the top wall, and so leaves the gate free.
 *
 * @param {Rectangle} place
 */
function parked(place) {
  return place.y < GATE.y ? { ...place, y: GATE.y - place.height } : place;
}

/** @param {Rectangle} place */
function slidingWall(place) {
  const rivets = [0.1, 0.3, 0.5, 0.7, 0.9].map((share) =>
    svg("circle", { cx: place.x + place.width / 2, cy: place.y + share * place.height, r: 3.5 }),
  );
  return svg("g", { class: "barrier" }, svg("rect", { ...place, rx: 3 }), ...rivets);
}

/**
 * @param {Art} art
 * @param {Words} words
 * @param {Clip} clip
 */
export function table(art, words, { walls, barrier, frames }) {
  const marbles = placesAt(frames, 0).map((_, index) => marble(art, words, MARBLES[index]));
  const chequers = Array.from({ length: 20 }, (_, row) =>
    svg("rect", { class: "chequer", x: (row % 2) * 10, y: GATE.y + row * 10, width: 10, height: 10 }),
  );
  const floor = svg(
    "g",
    {},
    svg("rect", { class: "ground", ...VIEW, rx: 20 }),
    svg("rect", { class: "felt", width: 800, height: 600 }),
    svg("rect", { class: "gate", ...GATE }),
    ...chequers,
    ...walls.map((wall) => svg("rect", { class: "wall", ...wall })),
    label(words.gate, { x: -76, y: 212, columns: 7 }),
    barrier && slidingWall(parked(barrier)),
  );
  const viewBox = Object.values(VIEW).join(" ");
  const element = svg(
    "svg",
    { class: "marbles", viewBox, role: "img", "aria-label": words.layout },
    // The inner picture hides a marble that has rolled out of view.
    svg("svg", { ...VIEW, viewBox }, floor, ...marbles),
  );

  /** @param {number} time */
  const moveTo = (time) => {
    for (const [index, place] of placesAt(frames, time).entries()) {
      marbles[index].setAttribute("transform", `translate(${place.join(" ")})`);
    }
  };
  moveTo(0);
  return { element, floor, moveTo };
}

/**
 * The rolling marble's path up to the outcome.
 *
 * @param {Clip} clip
 */
export function trail({ frames, outcome_ms }) {
  const times = [...frames.map(([at]) => at).filter((at) => at < outcome_ms), outcome_ms];
  const points = times.map((time) => placesAt(frames, time)[0]);
  return svg(
    "g",
    {},
    svg("polyline", { class: "trail", points: points.join(" ") }),
    svg("circle", { class: "origin", cx: points[0][0], cy: points[0][1], r: DIAMETER / 2 }),
  );
}

/**
 * @param {Art} art
 * @param {Words} words
 * @param {Clip} clip
 */
export function players(art, words, { frames }) {
  return placesAt(frames, 0).map(([, y], index) => {
    const name = `${MARBLES[index]}_player`;
    return svg(
      "g",
      { class: name },
      art(name, 872, y - 18, 110),
      label(words[name], { x: 872, y: y + 62, columns: 8 }),
    );
  });
}

/**
 * The sliding wall's name, its other place, and the way between the two.
 *
 * @param {Words} words
 * @param {Rectangle} here
 * @param {Rectangle} there
 */
export function otherPlace(words, here, there) {
  const [from, to] = [here, there].map(parked).map(({ y, height }) => y + height / 2);
  const [top, bottom] = [Math.min(from, to) + 30, Math.max(from, to) - 30];
  return svg(
    "g",
    {},
    svg("rect", { class: "origin", ...parked(there), rx: 3 }),
    svg("path", { class: "way", d: `M72 ${top}V${bottom}m-12-14l12 14 12-14M60 ${top + 14}l12-14 12 14` }),
    label(words.wall, { x: 56, y: from, class: "beside" }),
  );
}
