/** Everything that a plan needs, fetched before its first step so that nothing loads during the run. */
/** @import { Boot, Decided, Display, Paradigm, Plan, QuestionModule, StepModule } from "./types.js" */
import { asDecided } from "./decided.js";
import { enriched } from "./rich.js";
import { mount } from "./sheet.js";

/**
 * @typedef {object} Kit
 * @property {Plan} plan
 * @property {Plan} sent The same, as the server sent it.
 * @property {import("./clips/library.js").Clips | null} clips
 * @property {Paradigm} paradigm
 * @property {Record<string, StepModule>} modules By step type.
 * @property {Record<string, QuestionModule>} questionModules By question type.
 * @property {(HTMLImageElement | null)[]} pictures Held so that the browser keeps them.
 */

/** @param {Plan} plan */
function pictureUrls(plan) {
  const urls = new Set(Object.values(plan.art));
  const template = document.createElement("template");
  JSON.stringify(plan, (key, value) => {
    if (key === "html" && typeof value === "string" && value.includes("<img")) {
      template.innerHTML = value;
      for (const image of template.content.querySelectorAll("img")) urls.add(image.getAttribute("src") ?? "");
    }
    return value;
  });
  return [...urls];
}

/**
 * @param {string} url
 * @returns {Promise<HTMLImageElement | null>}
 */
function requestPicture(url) {
  return new Promise((resolve) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => resolve(null);
    image.src = url;
  });
}

/**
 * Throws if the network or the server fails, since a picture may be the stimulus. Gives null for a broken file.
 *
 * @param {string} url
 */
async function loadPicture(url) {
  const image = await requestPicture(url);
  if (image) return image;
  const reply = await fetch(url);
  if (reply.status >= 500) throw new Error(`${url} could not be loaded (${reply.status}).`);
  await reply.blob();
  return requestPicture(url);
}

/** Throws if a style sheet did not load. A browser would go on without it, and show what should be masked. */
function requireStyles() {
  for (const link of document.querySelectorAll("link")) {
    const missing = link.rel === "stylesheet" && !link.sheet?.cssRules.length;
    if (missing) throw new Error(`${link.href} could not be loaded.`);
  }
}

/**
 * Imports the module of each type that occurs, which is the file of that name in the folder.
 *
 * @param {string} folder
 * @param {{type: string}[]} parts
 */
async function importTypes(folder, parts) {
  const types = [...new Set(parts.map((part) => part.type))];
  const modules = types.map(async (type) => [type, await import(`./${folder}/${type}.js`)]);
  return Object.fromEntries(await Promise.all(modules));
}

/**
 * @param {Boot} boot
 * @returns {Promise<Kit>}
 */
export async function loadKit({ plan: sent, paradigm_url }) {
  requireStyles();
  const plan = enriched(sent);
  const questions = plan.steps.flatMap((step) => step.questions ?? []);
  const [paradigm, modules, questionModules, pictures, clips] = await Promise.all([
    paradigm_url
      ? import(new URL(paradigm_url, location.href).href).then((module) => module.load(plan.art, plan.texts))
      : { still: () => document.createElement("div") },
    importTypes("steps", plan.steps),
    importTypes("questions", questions),
    Promise.all(pictureUrls(sent).map(loadPicture)),
    plan.steps.some((step) => step.pace?.clip)
      ? import("./clips/library.js").then(({ Clips }) => new Clips(plan.steps))
      : null,
  ]);
  return { plan, sent, paradigm, modules, questionModules, pictures, clips };
}

/**
 * A step as it is shown, now that the server has decided this much.
 *
 * @param {Kit} kit
 * @param {number} index
 * @param {Decided} decided
 */
export function stepAt({ plan, sent }, index, decided = {}) {
  return plan.steps[index].after ? enriched(asDecided(sent.steps[index], index, decided)) : plan.steps[index];
}

/**
 * @param {Kit} kit
 * @param {number} index
 * @param {AbortSignal} signal
 * @param {Record<string, string>} labels
 * @returns {Display}
 */
export function displayFor({ plan, paradigm, questionModules, clips }, index, signal, labels = {}) {
  const step = plan.steps[index];
  return {
    texts: plan.texts,
    words: { ...plan.words, ...step.words },
    paradigm,
    questionModules,
    clips,
    signal,
    show(sheet) {
      if (!signal.aborted) mount(sheet, { step: index, type: step.type, ...labels });
    },
  };
}
