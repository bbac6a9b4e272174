/** What paradigms draw their scenes with. */
/** @import { Attributes, Child } from "./dom.js" */
/** @import { Words } from "./types.js" */
import { build, h, isRightToLeft } from "./dom.js";

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** The height of a picture in a label. */
const PICTURE = 52;

/**
 * A label's words, the emphasis of each character, and its first picture.
 *
 * @param {string} text
 */
function parts(text) {
  const element = h("div", {}, text);
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  /** @type {Attributes[]} */
  const emphasis = [];
  for (let node = walker.nextNode(); node instanceof Text; node = walker.nextNode()) {
    const style = {
      "font-style": node.parentElement?.closest("em") && "italic",
      "font-weight": node.parentElement?.closest("strong") && "900",
    };
    emphasis.push(...Array(node.length).fill(style));
  }
  return { words: element.textContent ?? "", emphasis, picture: element.querySelector("img") };
}

/**
 * Text that is broken into lines, and centred on `y`.
 *
 * @param {string} text
 * @param {{x: number, y: number, columns?: number, class?: string}} place
 */
export function label(text, { x, y, columns = 40, class: className = "" }) {
  const { words, emphasis, picture } = parts(text);
  const lines = [...words.matchAll(new RegExp(`\\S.{0,${columns - 1}}(?=\\s|$)|\\S{1,${columns}}`, "gu"))];
  // A scene is never mirrored, so each line has to state its own direction.
  const [start, end] = isRightToLeft() ? ["\u2067", "\u2069"] : ["", ""];
  const spans = lines.map(({ 0: line, index: offset }, index) => {
    const cuts = [...Array(line.length).keys()].filter(
      (at) => !at || emphasis[offset + at] !== emphasis[offset + at - 1],
    );
    const runs = cuts.map((at, run) => {
      const [piece, style] = [line.slice(at, cuts[run + 1]), emphasis[offset + at]];
      return Object.values(style).some(Boolean) ? svg("tspan", style, piece) : piece;
    });
    return svg(
      "tspan",
      { x, dy: `${index ? 1.2 : 0.35 - 0.6 * (lines.length - 1)}em` },
      start,
      ...runs,
      `${end} `,
    );
  });
  const below = picture && lines.length ? PICTURE / 2 : 0;
  const element = svg("text", { x, y: y + below, class: `label ${className}` }, ...spans);
  if (!picture) return element;
  const box = { x: x - PICTURE, y: y - PICTURE / 2 - 12 * lines.length, width: 2 * PICTURE, height: PICTURE };
  return svg("g", {}, svg("image", { href: picture.getAttribute("src"), ...box }), element);
}

/** @param {URL} url */
async function loadDrawing(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be loaded (${response.status}).`);
  return new DOMParser().parseFromString(await response.text(), "image/svg+xml").documentElement;
}

/** @param {URL} url */
export function loadStyles(url) {
  return new Promise((resolve, reject) => {
    const link = h("link", { rel: "stylesheet", href: url.href });
    link.onload = resolve;
    link.onerror = () => reject(new Error(`${url} could not be loaded.`));
    document.head.append(link);
  });
}

/** @typedef {(slot: string, x: number, y: number, width: number, height?: number) => Element} Art Centred on x, y. */

/**
 * Loads a paradigm's `scene.css` and its drawings. They are placed inline, so that the styles can colour them.
 *
 * @param {URL} folder
 * @param {Words} files The drawing for each slot.
 * @param {Words} pictures The lab's own picture for a slot, which replaces the drawing.
 * @returns {Promise<Art>}
 */
export async function loadArt(folder, files, pictures) {
  const names = [...new Set(Object.values(files))];
  const [drawings] = await Promise.all([
    Promise.all(names.map((name) => loadDrawing(new URL(name, folder)))),
    loadStyles(new URL("scene.css", folder)),
  ]);
  return (slot, x, y, width, height = width) => {
    const element = pictures[slot]
      ? svg("image", { href: pictures[slot] })
      : document.importNode(drawings[names.indexOf(files[slot])], true);
    return build(element, { x: x - width / 2, y: y - height / 2, width, height });
  };
}
