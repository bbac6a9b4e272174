/** Two groups of mice. The participant treats one with a pipette, and then examines all of them with a magnifier. */
/** @import { Art } from "../runner/drawing.js" */
/** @import { Paradigm, TrialStage, TrialView, Words } from "../runner/types.js" */
/** @import { Point } from "./mouse_gene/bench.js" */
import { label, loadArt, svg } from "../runner/drawing.js";
import { bench, legend, mouse, reveal } from "./mouse_gene/bench.js";
import { work } from "./mouse_gene/tool.js";

/**
 * @typedef {{control: boolean[], treated: boolean[]}} Groups Whether each mouse expresses the gene.
 * @typedef {{view: "overview", control: number, treated: number}} Overview
 * @typedef {Groups & {view: "results", highlight: number | null, extra: boolean}} Results
 */

const FILES = { mouse: "mouse.svg", pipette: "pipette.svg", magnifier: "magnifier.svg" };
const GROUPS = /** @type {const} */ (["control", "treated"]);
/** How near the magnifier's middle has to come to a mouse's. */
const REACH = 58;
const REPLAY_MS = 2000;

/**
 * @param {Point} point
 * @param {Point} from
 * @param {Point} to
 */
function distanceToPath(point, from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.max(0, Math.min(1, along));
  return Math.hypot(from.x + share * dx - point.x, from.y + share * dy - point.y);
}

/**
 * The results in words, for those who cannot see the scene.
 *
 * @param {Groups} groups
 * @param {Words} words
 */
function summarise(groups, words) {
  return GROUPS.map((name) => {
    const expressing = groups[name].filter(Boolean).length;
    const others = groups[name].length - expressing;
    return `${words[name]}. ${words.expressing}: ${expressing}. ${words.not_expressing}: ${others}.`;
  }).join(" ");
}

/**
 * @param {Art} art
 * @param {Groups} groups
 * @param {Words} words
 */
function setUp(art, groups, words) {
  const scene = bench(art, words, groups.control.length, groups.treated.length);
  const mice = GROUPS.flatMap((name) =>
    scene[name].mice.map((animal, index) => ({ ...animal, expresses: groups[name][index] })),
  );
  const dose = () => scene.treated.ground.setAttribute("class", "pen dosed");
  return { ...scene, mice, dose };
}

/**
 * @param {Art} art
 * @param {Groups} trial
 * @param {Words} words
 * @param {Words} texts
 * @returns {TrialView}
 */
function trialView(art, trial, words, texts) {
  const { element, treated, mice, dose } = setUp(art, trial, words);
  element.append(...legend(art, words, ["unexamined", "expressing", "not_expressing"]));
  const { x, y, width, height } = treated.box;
  let unexamined = mice;

  /** @param {TrialStage} stage */
  const apply = (stage) =>
    work(element, stage, {
      name: "pipette",
      label: `${words.pipette}. ${texts.tool_keys}`,
      picture: art("pipette", 0, 0, 76),
      goal: () => ({ x: x + width / 2, y: y + height / 2 }),
      use: (_, to, released) => released && to.x >= x && to.x <= x + width && to.y >= y && to.y <= y + height,
    });

  /** @param {TrialStage} stage */
  const examine = (stage) =>
    work(element, stage, {
      name: "magnifier",
      label: `${words.magnifier}. ${texts.tool_keys}`,
      picture: art("magnifier", 0, 0, 104),
      goal: () => unexamined[0],
      use(from, to) {
        const found = unexamined.filter((animal) => distanceToPath(animal, from, to) <= REACH);
        for (const animal of found) reveal(animal, animal.expresses);
        unexamined = unexamined.filter((animal) => !found.includes(animal));
        return unexamined.length === 0;
      },
    });

  return {
    element,
    async play(stage) {
      element.setAttribute("role", "group");
      element.classList.add("working");
      treated.ground.classList.add("target");
      stage.hint(words.apply_hint, texts.tool_keys);
      await apply(stage);
      dose();
      stage.hint(words.examine_hint, texts.tool_keys);
      const input = await examine(stage);
      element.classList.remove("working");
      stage.hint(words.done_hint);
      stage.announce(summarise(trial, words));
      stage.outcome({ input }, null);
    },
    replay(stage) {
      const reveals = mice.map((animal, index) => ({
        at: 1000 + (REPLAY_MS * index) / mice.length,
        show: () => reveal(animal, animal.expresses),
      }));
      return stage.run({ cues: [{ at: 500, show: dose }, ...reveals] });
    },
  };
}

/**
 * @param {Art} art
 * @param {Results} scene
 * @param {Words} words
 */
function results(art, scene, words) {
  const { element, treated, mice, dose } = setUp(art, scene, words);
  let summary = summarise(scene, words);
  dose();
  for (const animal of mice) reveal(animal, animal.expresses);
  element.append(...legend(art, words, ["expressing", "not_expressing"]));

  const ring = () => svg("rect", { class: "singled-out", x: -55, y: -39, width: 110, height: 78, rx: 20 });
  if (scene.highlight !== null) treated.mice[scene.highlight].element.append(ring());
  if (scene.extra) {
    const extra = reveal(mouse(art, { x: 590, y: 451 }, 0.9), true);
    extra.element.append(ring());
    element.append(
      svg("rect", { class: "pen dosed", x: 530, y: 410, width: 406, height: 82, rx: 16 }),
      extra.element,
      label(words.test_mouse, { x: 790, y: 451, columns: 24 }),
    );
    summary += ` ${words.test_mouse}: ${words.expressing}.`;
  }
  element.setAttribute("aria-label", summary);
  return element;
}

/**
 * @param {Art} art
 * @param {Overview} scene
 * @param {Words} words
 */
function overview(art, scene, words) {
  const { element } = bench(art, words, scene.control, scene.treated);
  element.append(
    ...legend(art, words, ["unexamined", "expressing", "not_expressing"]),
    art("pipette", 800, 450, 72),
    art("magnifier", 885, 444, 96),
  );
  return element;
}

/**
 * One mouse in a pen of its own.
 *
 * @param {Art} art
 * @param {import("../runner/figures/case.js").Values} values
 */
function single(art, { cause, effect }) {
  const animal = mouse(art, { x: 90, y: 54 }, 1);
  return svg(
    "svg",
    { class: "mouse-gene", viewBox: "0 0 170 100" },
    svg("rect", { class: cause ? "pen dosed" : "pen", x: 2, y: 2, width: 166, height: 96, rx: 12 }),
    (effect == null ? animal : reveal(animal, effect)).element,
    cause && art("pipette", 25, 27, 38),
  );
}

/**
 * @param {Words} pictures
 * @param {Words} texts
 * @returns {Promise<Paradigm>}
 */
export async function load(pictures, texts) {
  const art = await loadArt(new URL("mouse_gene/", import.meta.url), FILES, pictures);
  return {
    art,
    case: (values) => single(art, values),
    still: (scene, words) => (scene.view === "results" ? results : overview)(art, scene, words),
    trial: (trial, words) => trialView(art, trial, words, texts),
  };
}
