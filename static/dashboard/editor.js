/** The study file's editor: it checks the text as it is typed, and keeps it until the server has it. */
import { byId } from "../runner/dom.js";
import { Lines } from "./editor_lines.js";
import { followJobs } from "./jobs.js";

const CHECK_AFTER_MS = 600;
const KEPT = `causelab:unsaved:${location.pathname}`;

const form = /** @type {HTMLFormElement} */ (byId("editor"));
const source = /** @type {HTMLTextAreaElement} */ (byId("source"));
const stamp = /** @type {HTMLInputElement} */ (byId("stamp"));
const verdict = byId("verdict");
const lines = new Lines(source, byId("lines"), byId("outline"));
const saved = form.dataset.saved === "true" ? source.defaultValue : null;
let saving = false;
let timer = 0;
let checking = new AbortController();

function markProblems() {
  lines.mark([...verdict.querySelectorAll("li")].map((problem) => Number(problem.dataset.line)));
}

async function check() {
  const text = source.value;
  // The server stops checking an earlier text once nobody waits for it.
  checking.abort();
  checking = new AbortController();
  const request = { method: "POST", body: new FormData(form), signal: checking.signal };
  followJobs();
  const html = await fetch(form.dataset.check ?? "", request)
    .then((reply) => (reply.ok && !reply.redirected ? reply.text() : null))
    .catch(() => null);
  if (text !== source.value || request.signal.aborted) return;
  if (html === null) verdict.textContent = "The server could not check this text. It is kept in this tab.";
  else verdict.innerHTML = html;
  markProblems();
}

function changed() {
  lines.update();
  byId("unsaved").hidden = source.value === saved;
  clearTimeout(timer);
  timer = setTimeout(check, CHECK_AFTER_MS);
  // The stamp goes with the text, so that restoring it cannot overwrite a later save unnoticed.
  sessionStorage.setItem(KEPT, JSON.stringify({ text: source.value, stamp: stamp.value }));
}

function offerKeptText() {
  /** @type {{text: string, stamp: string} | null} */
  const kept = JSON.parse(sessionStorage.getItem(KEPT) ?? "null");
  if (!kept || kept.text === saved) return sessionStorage.removeItem(KEPT);
  const offer = byId("recovered");
  offer.hidden = kept.text === source.value;
  byId("restore").onclick = () => {
    source.value = kept.text;
    stamp.value = kept.stamp;
    offer.hidden = true;
    changed();
  };
  byId("discard").onclick = () => {
    offer.hidden = true;
    sessionStorage.removeItem(KEPT);
  };
}

/** @param {string} hash */
function followLink(hash) {
  const line = hash.match(/^#line-(\d+)$/);
  if (line) lines.goTo(Number(line[1]));
  return Boolean(line);
}

source.addEventListener("input", changed);
form.addEventListener("click", (event) => {
  if (event.target instanceof HTMLAnchorElement && followLink(event.target.hash)) event.preventDefault();
});
form.addEventListener("submit", () => {
  saving = true;
  form.action = `${form.action.split("#")[0]}#line-${lines.current}`;
});
addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  form.requestSubmit();
});
addEventListener("beforeunload", (event) => {
  if (!saving && source.value !== saved) event.preventDefault();
});

lines.update();
markProblems();
if (saved !== null) followLink(location.hash);
offerKeptText();
