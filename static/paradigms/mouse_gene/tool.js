/** A tool that is moved over the bench by mouse, touch or keyboard. */
/** @import { Point } from "./bench.js" */
import { svg } from "../../runner/drawing.js";
import { HEIGHT, WIDTH } from "./bench.js";

const REST = { x: 872, y: 450 };
const KEY_STEP = 40;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {"mouse" | "touch" | "keyboard"} Means
 *
 * @typedef {object} Job
 * @property {string} name
 * @property {string} label
 * @property {Element} picture Centred on 0, 0.
 * @property {() => Point} goal Where Enter takes the tool.
 * @property {(from: Point, to: Point, released: boolean) => boolean} use Called on every move; true when the job is done.
 */

/**
 * Lays a tool on the bench until its job is done.
 *
 * A press anywhere picks it up, and it then follows the pointer. So dragging works, and so do single clicks and taps.
 *
 * @param {SVGSVGElement} scene
 * @param {import("../../runner/types.js").TrialStage} stage
 * @param {Job} job
 * @returns {Promise<Means>} How the job was finished.
 */
export function work(scene, stage, job) {
  const tool = svg(
    "g",
    { class: "tool", "data-tool": job.name, role: "button", tabindex: 0, "aria-label": job.label },
    svg("circle", { class: "grip", r: 44 }),
    job.picture,
  );
  let place = REST;
  const draw = () => tool.setAttribute("transform", `translate(${place.x} ${place.y})`);
  draw();
  scene.append(tool);
  tool.focus({ preventScroll: true });

  return new Promise((resolve) => {
    const listening = new AbortController();
    const options = { signal: listening.signal };

    /**
     * @param {Point} to
     * @param {Means} means
     * @param {{jump?: boolean, released?: boolean}} how A jump passes over nothing on its way.
     */
    const move = (to, means, { jump = false, released = false }) => {
      const from = place;
      place = { x: Math.max(0, Math.min(WIDTH, to.x)), y: Math.max(0, Math.min(HEIGHT, to.y)) };
      tool.classList.add("held");
      draw();
      if (!job.use(jump ? place : from, place, released)) return;
      listening.abort();
      tool.remove();
      resolve(means);
    };

    /** @param {PointerEvent} event */
    const point = (event) => {
      const pressed = event.type === "pointerdown";
      if (!pressed && !tool.classList.contains("held")) return;
      if (pressed) scene.setPointerCapture(event.pointerId);
      const to = new DOMPoint(event.clientX, event.clientY).matrixTransform(scene.getScreenCTM()?.inverse());
      const means = event.pointerType === "mouse" ? "mouse" : "touch";
      move(to, means, { jump: pressed, released: event.type === "pointerup" });
    };
    scene.addEventListener("pointerdown", point, options);
    scene.addEventListener("pointermove", point, options);
    scene.addEventListener("pointerup", point, options);

    const advance = () => move(job.goal(), "keyboard", { jump: true, released: true });
    const steps = Object.entries(ARROWS).map(([key, [x, y]]) => [
      key,
      () => move({ x: place.x + x * KEY_STEP, y: place.y + y * KEY_STEP }, "keyboard", {}),
    ]);
    stage.keys({ ...Object.fromEntries(steps), Enter: advance, " ": advance });
    // A screen reader presses a button with a click that no pointer made.
    tool.addEventListener("click", (event) => event.detail === 0 && advance());
  });
}
