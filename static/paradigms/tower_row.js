/** Up to four towers along the border. They have one size, however many there are. */
/** @import { Words } from "../runner/types.js" */
import { compact, PALACE } from "./watchtower/layout.js";
import { loadKingdom } from "./watchtower/player.js";

/** @param {{towers?: string[], sends: Record<string, unknown>}} shown */
function layout({ sends, towers = Object.keys(sends).sort() }) {
  const look = { art: "tower", signal: "sent", x: 178, size: 94, radius: 56, loft: true };
  const spacing = Math.min(180, 480 / towers.length);
  const row = towers.map((name, index) => {
    const y = 250 + (index - (towers.length - 1) / 2) * spacing;
    return [name, compact({ ...look, names: [name], y })];
  });
  return { places: { ...Object.fromEntries(row), palace: PALACE }, notice: { x: 528 } };
}

/** @param {Words} pictures */
export const load = (pictures) => loadKingdom(pictures, layout);
