/** The layout that every step shares: a title, text, perhaps a scene, and a row of actions. */
/** @import { Child } from "./dom.js" */
/** @import { Content, Display } from "./types.js" */
import { byId, h, prose } from "./dom.js";
import { keepLegible } from "./legibility.js";

/**
 * @param {string} title
 * @param {Child[]} children
 */
export function plainSheet(title, ...children) {
  // Without a title of its own, a step is still announced under the study's.
  const heading = h("h1", { tabindex: -1, class: !title && "unseen" }, title || document.title);
  return h("section", { class: "sheet" }, heading, ...children);
}

/**
 * @param {Content} content
 * @param {Display} display
 * @param {Child[]} children
 */
export function sheet(content, { paradigm, words }, ...children) {
  const text = content.html ? prose(content.html) : null;
  if (!content.scene) return plainSheet(content.title, text, ...children);
  const scene = h("div", { class: "scene" }, paradigm.still(content.scene, { ...words, ...content.words }));
  const element = plainSheet(content.title, h("div", { class: "spread" }, text, scene), ...children);
  element.classList.add("illustrated");
  return element;
}

/** @param {string} label */
export function nextButton(label) {
  return h("button", { type: "button", class: "primary next" }, label);
}

/** @param {Child[]} children */
export function actions(...children) {
  return h("div", { class: "actions" }, ...children);
}

/**
 * Puts a sheet on the page, in place of the last one.
 *
 * @param {HTMLElement} element
 * @param {Record<string, string | number>} labels Data attributes that say what the sheet is.
 */
export function mount(element, labels = {}) {
  Object.assign(element.dataset, labels);
  byId("stage").replaceChildren(element);
  keepLegible(element);
  scrollTo(0, 0);
  // A replay's own controls keep the focus.
  if (!("replay" in labels)) element.querySelector("h1")?.focus({ preventScroll: true });
}

/**
 * @param {number} done
 * @param {number} total
 */
export function showProgress(done, total) {
  byId("progress").setAttribute("value", String(done / total));
}
