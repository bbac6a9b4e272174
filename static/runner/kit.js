/** Everything that a plan needs, fetched before its first step so that nothing loads during the run. */
/** @import { Boot, Display, Paradigm, Plan, StepModule } from "./types.js" */
import { enriched } from "./rich.js";
import { mount } from "./sheet.js";

/**
 * @typedef {object} Kit
 * @property {Plan} plan
 * @property {Paradigm} paradigm
 * @property {Record<string, StepModule>} modules By step type.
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
 * A picture may be the stimulus, so the run waits for one that the network lost. A broken one keeps nobody out.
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

/** Styles hide, mask and place what is shown, and a browser goes on without those that it could not fetch. */
function requireStyles() {
  for (const link of document.querySelectorAll("link")) {
    const missing = link.rel === "stylesheet" && !link.sheet?.cssRules.length;
    if (missing) throw new Error(`${link.href} could not be loaded.`);
  }
}

/**
 * @param {Boot} boot
 * @returns {Promise<Kit>}
 */
export async function loadKit({ plan: sent, paradigm_url }) {
  requireStyles();
  const plan = enriched(sent);
  const types = [...new Set(plan.steps.map((step) => step.type))];
  const [paradigm, modules, pictures] = await Promise.all([
    import(new URL(paradigm_url, location.href).href).then((module) => module.load(plan.art, plan.texts)),
    Promise.all(types.map(async (type) => [type, await import(`./steps/${type}.js`)])),
    Promise.all(pictureUrls(sent).map(loadPicture)),
  ]);
  return { plan, paradigm, modules: Object.fromEntries(modules), pictures };
}

/**
 * @param {Kit} kit
 * @param {number} index
 * @param {AbortSignal} signal
 * @param {Record<string, string>} labels
 * @returns {Display}
 */
export function displayFor({ plan, paradigm }, index, signal, labels = {}) {
  const step = plan.steps[index];
  return {
    texts: plan.texts,
    words: { ...plan.words, ...step.words },
    paradigm,
    signal,
    show(sheet) {
      if (!signal.aborted) mount(sheet, { step: index, type: step.type, ...labels });
    },
  };
}
