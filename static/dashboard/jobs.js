/** Shows the exports, reports and simulations that the person is waiting for, and how far each has come. */
import { byId, h } from "../runner/dom.js";

/** @typedef {{label: string, running: boolean, share: number | null, detail: string}} Status */

const LOOK_MS = 700;
/** A request may take a moment to become a job, and one job may follow another. */
const EMPTY_LOOKS = 3;

const panel = byId("jobs");
let looksLeft = 0;

/** @param {Status} status */
function row({ label, running, share, detail }) {
  return h(
    "li",
    {},
    h("strong", {}, label),
    h("progress", { value: running ? share : 0, "aria-label": label }),
    h("span", { class: "hint" }, running ? detail : "Waiting for its turn"),
  );
}

async function look() {
  /** @type {Status[]} */
  const statuses = await fetch(panel.dataset.address ?? "")
    .then((reply) => reply.json())
    .catch(() => []);
  panel.querySelector("ul")?.replaceChildren(...statuses.map(row));
  panel.hidden = !statuses.length;
  looksLeft = statuses.length ? EMPTY_LOOKS : looksLeft - 1;
  if (looksLeft) setTimeout(look, LOOK_MS);
}

/** Call it when the page has asked for something that may take long. */
export function followJobs() {
  if (!looksLeft && panel.dataset.address) setTimeout(look, LOOK_MS);
  looksLeft = EMPTY_LOOKS;
}

// The server stops a job that nobody waits for.
byId("stop-jobs").onclick = () => {
  stop();
  dispatchEvent(new Event("stopped"));
  panel.hidden = true;
};
