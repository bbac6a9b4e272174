/**
 * Keeps the text of every scene large enough to read.
 *
 * A drawing first asks the page for the room at which its smallest label reaches the floor. Where the window
 * cannot give that, the labels that fall short are enlarged in place.
 */

/** In CSS pixels as rendered: 11, and a little for rounding errors. */
const FLOOR = 11.02;

/** @type {(ResizeObserver | MutationObserver)[]} */
let observers = [];

/** @param {Element} element How many rendered pixels one of its own is. */
function magnification(element) {
  if (element instanceof HTMLElement) {
    const { height } = element.getBoundingClientRect();
    // `offsetHeight` is rounded.
    return Math.abs(height - element.offsetHeight) > 1 ? height / element.offsetHeight : 1;
  }
  const matrix = element.closest("text")?.getScreenCTM();
  return matrix ? Math.hypot(matrix.c, matrix.d) : 0;
}

/**
 * The elements that hold text, each with its font size and the size at which that is rendered.
 *
 * @param {Element} scene
 */
function labelsIn(scene) {
  const writes = (/** @type {Node} */ node) => node instanceof Text && node.data.trim();
  return [.../** @type {NodeListOf<HTMLElement | SVGElement>} */ (scene.querySelectorAll("*"))]
    .filter((element) => [...element.childNodes].some(writes))
    .map((element) => {
      const size = Number.parseFloat(getComputedStyle(element).fontSize);
      return { element, size, rendered: size * magnification(element) };
    })
    .filter(({ rendered }) => rendered > 0);
}

/**
 * Tells the styles how large a scene that is one drawing needs to be.
 *
 * @param {HTMLElement} scene
 */
function askForRoom(scene) {
  const drawing = scene.firstElementChild;
  if (!(drawing instanceof SVGSVGElement && drawing.viewBox.baseVal?.width)) return;
  const { width, height } = drawing.viewBox.baseVal;
  const smallest = Math.min(...labelsIn(scene).map(({ rendered }) => rendered));
  const scale = ((drawing.getScreenCTM()?.a ?? 0) * FLOOR) / smallest;
  scene.style.setProperty("--least-width", `${Math.ceil(width * scale)}px`);
  scene.style.setProperty("--height-per-width", String(height / width));
}

/**
 * @param {HTMLElement} scene
 * @returns {() => void} Fits the labels to the scene as it now is.
 */
function enlarger(scene) {
  /** @type {Map<HTMLElement | SVGElement, string>} */
  const originals = new Map();
  return () => {
    for (const [element, fontSize] of originals) element.style.fontSize = fontSize;
    originals.clear();
    for (const { element, size, rendered } of labelsIn(scene)) {
      if (rendered >= FLOOR) continue;
      originals.set(element, element.style.fontSize);
      element.style.fontSize = `${(size * FLOOR) / rendered}px`;
    }
  };
}

/**
 * Looks after a sheet's scenes, through changes of size and added labels, until the next sheet comes.
 *
 * @param {HTMLElement} sheet It must be on the page.
 */
export function keepLegible(sheet) {
  for (const observer of observers) observer.disconnect();
  observers = [.../** @type {NodeListOf<HTMLElement>} */ (sheet.querySelectorAll(".scene"))].flatMap(
    (scene) => {
      askForRoom(scene);
      const enlarge = enlarger(scene);
      enlarge();
      const [resized, changed] = [new ResizeObserver(enlarge), new MutationObserver(enlarge)];
      resized.observe(scene);
      changed.observe(scene, { childList: true, subtree: true });
      return [resized, changed];
    },
  );
}
