/** Where things stand in a kingdom, on a scene of 960 by 500. */

/**
 * @typedef {{x: number, y: number, columns?: number, class?: string}} Spot Where a label stands.
 *
 * @typedef {object} Place Something that can light up.
 * @property {string} art Its drawing's slot.
 * @property {string[]} names The words that name it, the last of which is written beside it.
 * @property {string} signal The word for what has happened when it is lit.
 * @property {number} x
 * @property {number} y
 * @property {number} size
 * @property {number} radius
 * @property {Spot} [name]
 * @property {Spot} caption
 * @property {boolean} [loft] Whether a pigeon waits beside it in the overview.
 *
 * @typedef {object} Layout
 * @property {Record<string, Place>} places
 * @property {string} [trails] A path of dotted lines.
 * @property {{art?: string, x?: number, y?: number, height?: number}} [notice] Changes to the notice that no
 *   alarm will come.
 */

/** @type {Place} */
export const PALACE = {
  art: "palace",
  names: ["palace"],
  signal: "alarm",
  x: 770,
  y: 234,
  size: 230,
  radius: 150,
  name: { x: 770, y: 402 },
  caption: { x: 770, y: 54, columns: 26 },
};

/**
 * A tower at full size, with its name below it.
 *
 * @param {string} name
 * @param {number} x
 * @param {number} y
 * @returns {Place}
 */
export function tower(name, x, y) {
  const labels = { name: { x, y: y + 116 }, caption: { x: x + 114, y, columns: 16, class: "beside" } };
  return { art: name, names: [name], signal: "sent", x, y, size: 160, radius: 98, loft: true, ...labels };
}

/**
 * A small place, with its name and caption to its right.
 *
 * @param {Omit<Place, "name" | "caption">} place
 * @returns {Place}
 */
export function compact(place) {
  const spot = { x: place.x + place.radius + 12, columns: 24, class: "beside" };
  return { ...place, name: { ...spot, y: place.y - 14 }, caption: { ...spot, y: place.y + 14 } };
}

/** @returns {Layout} */
export function twoTowers(x = 250) {
  return { places: { north: tower("north", x, 112), south: tower("south", x, 356), palace: PALACE } };
}
