/** The page that asks which of this browser's runs is the person's own, if any. */
import { Visitors } from "./visitors.js";

const local = new Intl.DateTimeFormat(document.documentElement.lang, {
  dateStyle: "medium",
  timeStyle: "short",
});
for (const time of document.querySelectorAll("time"))
  time.textContent = local.format(new Date(time.dateTime));

addEventListener("submit", ({ submitter }) => {
  if (!(submitter instanceof HTMLButtonElement && submitter.matches(".same-person"))) return;
  new Visitors(submitter.form?.dataset.visitKey ?? "").giveTurn(submitter.value);
});
