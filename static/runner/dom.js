/** Builds elements. Strings always become text nodes; only `prose` and a `Rich` bring markup. */
import { Rich } from "./rich.js";

/**
 * @typedef {Record<string, string | number | boolean | null | undefined>} Attributes
 * @typedef {Node | string | null | undefined | false} Child
 */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes False, null and undefined leave an attribute out.
 * @param {Child[]} children
 */
export function build(element, attributes, children = []) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children) if (child) element.append(child instanceof Rich ? child.nodes() : child);
  return element;
}

/**
 * Puts these in place of what an element holds.
 *
 * @param {Element} element
 * @param {Child[]} children
 */
export function put(element, ...children) {
  element.replaceChildren();
  build(element, {}, children);
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @param {string} html Markdown as the server rendered it.
 * @param {Attributes} attributes
 */
export function prose(html, attributes = {}) {
  const element = h("div", { class: "prose", ...attributes });
  element.innerHTML = html;
  // Following a link must not take the person out of the study.
  for (const link of element.querySelectorAll("a")) build(link, { target: "_blank", rel: "noreferrer" });
  return element;
}

/** @param {string} id An element that the page's template holds. */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no element #${id}.`);
  return element;
}

export const isRightToLeft = () => document.dir === "rtl";

/**
 * @param {string} text
 * @param {Record<string, string | number>} values For the text's {placeholders}.
 */
export function fill(text, values) {
  // Right-to-left text would otherwise move a number's sign to its other side.
  const [start, end] = isRightToLeft() ? ["\u2068", "\u2069"] : ["", ""];
  /** @param {string} part */
  const filled = (part) =>
    part.replace(/\{(\w+)\}/g, (whole, name) => (name in values ? start + values[name] + end : whole));
  const given = /** @type {unknown} */ (text);
  return given instanceof Rich ? given.reworded(filled) : filled(text);
}
