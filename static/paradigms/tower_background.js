/** One tower, a palace, and a moon that marks nightfall. The background cause is never drawn. */
/** @import { Words } from "../runner/types.js" */
/** @import { Layout } from "./watchtower/layout.js" */
import { PALACE, tower } from "./watchtower/layout.js";
import { loadKingdom } from "./watchtower/player.js";

const caption = { x: 312, y: 62, columns: 16, class: "beside" };

/** @type {Layout} */
const LAYOUT = {
  places: {
    moon: { art: "moon", names: [], signal: "nightfall", x: 250, y: 62, size: 68, radius: 46, caption },
    tower: tower("tower", 250, 268),
    palace: PALACE,
  },
  notice: { art: "bell", x: 520, y: 166, height: 136 },
};

/** @param {Words} pictures */
export const load = (pictures) => loadKingdom(pictures, () => LAYOUT, { moon: "moon.svg", bell: "bell.svg" });
