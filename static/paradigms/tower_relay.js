/** Two towers with two lookout posts each. All posts stand equally far out, so none looks like a short cut. */
/** @import { Words } from "../runner/types.js" */
/** @import { Place } from "./watchtower/layout.js" */
import { compact, PALACE, twoTowers } from "./watchtower/layout.js";
import { loadKingdom } from "./watchtower/player.js";

const POST = { art: "post", signal: "seen", x: 480, size: 58, radius: 36 };
/** A tower's two routes meet again here, so that they are equally long all the way to the palace. */
const JUNCTION = 548;
const SMALL_PALACE = {
  ...PALACE,
  x: 832,
  size: 176,
  radius: 116,
  name: { x: 832, y: 370 },
  caption: { x: 832, y: 90, columns: 16 },
};

function layout() {
  const towers = twoTowers(226).places;
  /** @type {Record<string, Place>} */
  const places = {};
  let trails = "";
  for (const side of ["north", "south"]) {
    const { x, y, caption } = towers[side];
    places[side] = { ...towers[side], caption: { ...caption, columns: 8 } };
    for (const [post, way] of Object.entries({ post_a: -1, post_b: 1 })) {
      places[`${side}_${post}`] = compact({ ...POST, names: [side, post], y: y + 44 * way });
      trails += `M${x + 50} ${y + 20 * way}q50 ${24 * way} ${POST.x - x - 84} ${24 * way}`;
      trails += `M${POST.x + 20} ${y + 24 * way}Q${POST.x + 32} ${y} ${JUNCTION} ${y}`;
    }
    const end = PALACE.y + 20 * Math.sign(y - PALACE.y);
    trails += `M${JUNCTION} ${y}H660C720 ${y} 690 ${end} 758 ${end}`;
  }
  const notice = { x: 832, y: 72, height: 128 };
  return { places: { ...places, palace: SMALL_PALACE }, trails, notice };
}

/** @param {Words} pictures */
export const load = (pictures) => loadKingdom(pictures, layout, { post: "post.svg" });
