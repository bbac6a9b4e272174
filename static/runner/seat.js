/** Keeps the run of a person without an id from the next person who uses their browser. */
/** @import { Words } from "./types.js" */
import { h } from "./dom.js";
import { pressed } from "./presses.js";
import { mount, plainSheet } from "./sheet.js";
import { Storage } from "./storage.js";

/**
 * @typedef {object} Seat
 * @property {string} key Under which the browser remembers the latest visitor.
 * @property {string} visit This run's visitor.
 * @property {boolean} unopened Whether the run has only just begun.
 * @property {string} entry_url
 */

/**
 * Resolves once this run's person is the browser's latest visitor.
 *
 * @param {Seat} seat
 * @param {Words} texts
 */
export async function takeSeat({ key, visit, unopened, entry_url }, texts) {
  const visits = new Storage("visit");
  const isTaken = () => (visits.get(key) ?? visit) !== visit;
  if (isTaken() && !unopened) {
    const same = h("button", { type: "button", id: "same-person" }, texts.same_person);
    const leave = h("a", { class: "button", href: entry_url }, texts.handed_over_leave);
    const choice = h("div", { class: "either" }, same, leave);
    mount(plainSheet(texts.handed_over_title, h("p", {}, texts.handed_over_text), choice), { gate: "seat" });
    await pressed(same);
  }
  visits.set(key, visit);
  // A tab that was left open, or that the Back button brings back, gives way too.
  for (const type of ["storage", "pageshow"]) addEventListener(type, () => isTaken() && location.reload());
}
