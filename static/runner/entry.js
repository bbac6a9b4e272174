/** The consent page: checks the device and its video formats before a cell is taken, and remembers a visitor who has no recruiter's id. */
import { sizeProblem } from "./device.js";
import { Storage } from "./storage.js";
import { Visitors } from "./visitors.js";

const form = /** @type {HTMLFormElement} */ (document.forms.namedItem("entry"));
const device = { min_width: Number(form.dataset.minWidth), min_height: Number(form.dataset.minHeight) };
const note = /** @type {HTMLElement} */ (form.querySelector("#device"));
const agree = /** @type {HTMLButtonElement} */ (form.querySelector("#agree"));

const playsClips = JSON.parse(form.dataset.clipTypes ?? "[]").every((/** @type {string} */ type) =>
  document.createElement("video").canPlayType(type),
);

function checkDevice() {
  const capable = "HTMLDialogElement" in window && "timeout" in AbortSignal;
  const problem = capable ? (playsClips ? sizeProblem(device) : "clips_unplayable") : "browser_incapable";
  for (const advice of note.querySelectorAll("p")) advice.hidden = advice.id !== problem;
  note.hidden = !problem;
  note.classList.remove("belated");
  agree.disabled = Boolean(problem);
}

const visitors = new Visitors(form.dataset.visitKey ?? "");
const inLab = "lab" in form.elements;
// From now on, Back and other tabs no longer show the last participant's page.
if (inLab) visitors.giveTurn(form.page.value, { lab: true });
form.addEventListener("submit", (event) => {
  const known = inLab ? [] : visitors.known;
  form.visit.value = known.at(-1) ?? form.page.value;
  form.known.value = known.join(" ");
  // The key is kept only once the person agrees, and before the request leaves, whose reply may be lost.
  if (event.submitter === agree && !known.length) visitors.giveTurn(form.page.value);
});
// A page that the browser has kept for its Back button holds the last person's key.
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("resize", checkDevice);
checkDevice();

if (new Storage("").keys().some((key) => key.includes(":event:"))) {
  import("./leftovers.js").then(({ sendLeftovers }) => sendLeftovers());
}
