/** Sends the chosen files in requests of a size that the server takes, and says what became of each. */
import { byId, h, put } from "../runner/dom.js";
import { fragment } from "./fragment.js";

const BATCH_BYTES = 16_000_000;
const BATCH_FILES = 200;

const form = /** @type {HTMLFormElement} */ (byId("upload"));
const chooser = /** @type {HTMLInputElement} */ (byId("files"));
const progress = /** @type {HTMLProgressElement} */ (byId("sent"));
const mostBytes = Number(form.dataset.mostBytes);
let queue = Promise.resolve();

/** @param {File[]} files */
const bytes = (files) => files.reduce((sum, file) => sum + file.size, 0);

/** @param {File[]} files */
function batches(files) {
  /** @type {File[][]} */
  const all = [];
  for (const file of files) {
    const last = all.at(-1);
    if (last && last.length < BATCH_FILES && bytes(last) + file.size <= BATCH_BYTES) last.push(file);
    else all.push([file]);
  }
  return all;
}

/**
 * @param {File[]} batch
 * @returns {Promise<{uploaded: number, refusals: string[]}>}
 */
async function send(batch) {
  const body = new FormData(form);
  body.delete("files");
  for (const file of batch) body.append("files", file);
  const which = `${batch[0].name}${batch.length > 1 ? ` and ${batch.length - 1} more` : ""}`;
  if (bytes(batch) > mostBytes) {
    const advice = "Make it smaller. If it is an archive, unpack it and choose its files.";
    return { uploaded: 0, refusals: [`${which} has more than ${mostBytes / 1e6} MB. ${advice}`] };
  }
  const failed = `${which} did not reach the server. Reload the page, and upload again.`;
  return fetch(form.action, { method: "POST", body, headers: { Accept: "application/json" } })
    .then((reply) => (reply.ok ? reply.json() : Promise.reject()))
    .catch(() => ({ uploaded: 0, refusals: [failed] }));
}

/** @param {File[]} files */
async function upload(files) {
  Object.assign(progress, { hidden: false, max: bytes(files) || 1, value: 0 });
  put(byId("outcome"));
  let uploaded = 0;
  const refusals = [];
  for (const batch of batches(files)) {
    const outcome = await send(batch);
    uploaded += outcome.uploaded;
    refusals.push(...outcome.refusals);
    progress.value += bytes(batch);
  }
  const page = h("div", {}, ...(await fragment(location.href).catch(() => [])));
  byId("listed").replaceWith(page.querySelector("#listed") ?? byId("listed"));
  progress.hidden = true;
  const reasons = refusals.length > 0 && h("ul", {}, ...refusals.map((text) => h("li", {}, text)));
  const said = h("p", {}, `Files uploaded: ${uploaded.toLocaleString("en")}.`);
  put(byId("outcome"), h("div", { class: `notice ${reasons ? "bad" : "good"}` }, said, reasons));
}

/** @param {FileList | null | undefined} chosen */
function take(chosen) {
  const files = [...(chosen ?? [])];
  chooser.value = "";
  if (files.length) queue = queue.then(() => upload(files));
}

form.querySelector("button")?.remove();
chooser.onchange = () => take(chooser.files);
addEventListener("dragover", (event) => {
  event.preventDefault();
  form.classList.add("over");
});
addEventListener("dragleave", () => form.classList.remove("over"));
addEventListener("drop", (event) => {
  event.preventDefault();
  form.classList.remove("over");
  take(event.dataTransfer?.files);
});
addEventListener("beforeunload", (event) => progress.hidden || event.preventDefault());
