/** Whether the window suits the study, and if not, what would help. */

/** @typedef {{min_width: number, min_height: number}} Device */

/** The height that causelab's own scenes ask for. They shrink to two thirds of it and stay legible. */
const USUAL_HEIGHT = 500;
const MOST_SHRINKING = 1.5;

/**
 * @param {Device} device
 * @returns {"screen_too_small" | "window_too_small" | "window_magnified" | null} The key of the advice.
 */
export function sizeProblem({ min_width, min_height }) {
  /** @type {(width: number, height: number, shrinking?: number) => boolean} */
  const fits = (width, height, shrinking = 1) => width >= min_width && height >= min_height / shrinking;
  // A phone has many pixels to a CSS pixel too, but they make nothing larger.
  const zoom = matchMedia("(pointer: fine)").matches ? Math.max(1, devicePixelRatio) : 1;
  if (fits(innerWidth, innerHeight, min_height > USUAL_HEIGHT ? 1 : Math.min(zoom, MOST_SHRINKING)))
    return null;
  const [width, height] = [screen.width * zoom, screen.height * zoom];
  if (!fits(width, height) && !fits(height, width)) return "screen_too_small";
  return zoom > 1 ? "window_magnified" : "window_too_small";
}
