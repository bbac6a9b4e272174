/** Keeps the run of a person without an id from the next person who uses their browser. */
/** @import { Words } from "./types.js" */
import { h } from "./dom.js";
import { pressed } from "./presses.js";
import { mount, plainSheet } from "./sheet.js";
import { Visitors } from "./visitors.js";

/**
 * @typedef {object} Seat
 * @property {string} key Under which the browser remembers the latest visitor.
 * @property {string} visit This run's visitor.
 * @property {boolean} unopened Whether the run has only just begun.
 * @property {string} entry_url
 */

/**
 * Resolves once it is this run's turn. For a run from the lab link, it rewords the advice on taking a break.
 *
 * @param {Seat} seat
 * @param {Words} texts
 */
export async function takeSeat({ key, visit, unopened, entry_url }, texts) {
  const visitors = new Visitors(key);
  const isTaken = () => (visitors.current ?? visit) !== visit;
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  // A browser that remembers nothing cannot say who has pressed Back.
  if ((isTaken() && !unopened) || (!visitors.remembers && arrival?.type === "back_forward")) {
    const same = h("button", { type: "button", class: "same-person" }, texts.same_person);
    const leave = h("a", { class: "button", href: entry_url }, texts.handed_over_leave);
    const choice = h("div", { class: "either" }, same, leave);
    mount(plainSheet(texts.handed_over_title, h("p", {}, texts.handed_over_text), choice), { gate: "seat" });
    await pressed(same);
  }
  visitors.giveTurn(visit);
  if (visitors.inLab) texts.withdraw_warning = texts.withdraw_warning_lab;
  // A tab that was left open, or that the Back button brings back, gives way too.
  addEventListener("storage", (event) => event.key?.endsWith(key) && isTaken() && location.reload());
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted && !visitors.remembers) location.replace(entry_url);
    else if (isTaken()) location.reload();
  });
}
