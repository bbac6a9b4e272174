/** @import { Data, Display, Question, Turn } from "../types.js" */
import { h, prose, put } from "../dom.js";

const CONTROL = "input, textarea, select, button";

/**
 * @param {Question} question
 * @param {string} id
 * @param {Display} display
 */
function field(question, id, { questionModules, texts }) {
  const input = questionModules[question.type].input(question, id, texts);
  const wording = prose(question.html, { id, class: "prose wording" });
  if (!question.required) {
    (wording.lastElementChild ?? wording).append(
      " ",
      h("span", { class: "optional" }, `(${texts.optional})`),
    );
  }
  const error = h("p", { class: "error", role: "alert" });
  const clear =
    !question.required &&
    input.clear &&
    h("button", { type: "button", class: "quiet clear", "aria-describedby": id }, texts.answer_clear);
  const element = h(
    "div",
    { class: "question", "data-question": question.id },
    wording,
    input.element,
    clear,
    error,
  );
  const focus = () =>
    /** @type {HTMLElement | null} */ (element.querySelector(CONTROL))?.focus({ preventScroll: true });
  const update = () => {
    error.replaceChildren();
    if (clear) clear.disabled = input.read() === undefined;
  };
  element.addEventListener("input", update);
  update();
  if (clear) {
    clear.onclick = () => {
      input.clear?.();
      focus();
      element.dispatchEvent(new Event("input", { bubbles: true }));
    };
  }

  const check = () => {
    const missing = question.required && input.read() === undefined;
    put(error, input.problem?.() ?? (missing && texts.answer_required));
    return !error.textContent;
  };
  return { id: question.id, input, element, check, focus, update };
}

/**
 * @param {Question[]} questions
 * @param {Display} display
 */
export function questionnaire(questions, display) {
  const fields = questions.map((question, index) => field(question, `question-${index}`, display));
  const element = h(
    "fieldset",
    { class: "questions", role: "none" },
    ...fields.map(({ element }) => element),
  );
  /** @param {Data} answers */
  const write = (answers) => {
    for (const { id, input, update } of fields) {
      if (Object.hasOwn(answers, id) && answers[id] !== null) input.write(answers[id]);
      update();
    }
  };
  return {
    element,
    write,

    /** Marks what is missing or wrong, and takes the person to the first such question. */
    check() {
      const [first] = fields.filter(({ check }) => !check());
      first?.focus();
      first?.element.scrollIntoView({ block: "nearest" });
      return !first;
    },

    read() {
      const answers = fields.map(({ id, input }) => [id, input.read()]);
      return Object.fromEntries(answers.filter(([, value]) => value !== undefined));
    },

    /**
     * Restores what had been entered before a reload, and keeps each change for the next.
     *
     * @param {Turn} turn
     */
    keepDraft(turn) {
      write(turn.kept("draft") ?? {});
      element.addEventListener("input", () => {
        turn.keep(
          "draft",
          Object.fromEntries(fields.map(({ id, input }) => [id, (input.draft ?? input.read)()])),
        );
      });
    },
  };
}
