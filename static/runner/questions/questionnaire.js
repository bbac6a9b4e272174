/** @import { Data, Demand, Display, Question, Turn } from "../types.js" */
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
    /** @type {HTMLElement | null} */ (
      (element.querySelector(".lacking") ?? element).querySelector(CONTROL)
    )?.focus({ preventScroll: true });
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
    const lack = () => input.lack?.() ?? (input.read() === undefined && texts.answer_required);
    put(error, !element.hidden && (input.problem?.() ?? (question.required && lack())));
    return !error.textContent;
  };
  return { id: question.id, demands: question.if ?? {}, input, element, check, focus, update };
}

/**
 * @param {Demand} demand
 * @param {any} value What the question above reads.
 */
function meets({ among, at_least, at_most, answered = true }, value) {
  if (value === undefined || !answered) return value === undefined && !answered;
  if (among) return [value].flat().some((each) => among.includes(each));
  return !(value < (at_least ?? value) || value > (at_most ?? value));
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
  /** Shows the questions that those above call for, and gives the answers that can be accepted. */
  const read = () => {
    /** @type {Map<string, unknown>} */
    const answers = new Map();
    for (const { id, demands, input, element } of fields) {
      element.hidden = !Object.entries(demands).every(([name, demand]) => meets(demand, answers.get(name)));
      if (!element.hidden && input.read() !== undefined && !input.problem?.()) answers.set(id, input.read());
    }
    return Object.fromEntries(answers);
  };
  element.addEventListener("input", read);
  read();
  /** @param {Data} answers */
  const write = (answers) => {
    for (const { id, input, update } of fields) {
      if (Object.hasOwn(answers, id) && answers[id] !== null) input.write(answers[id]);
      update();
    }
    read();
  };
  return {
    element,
    read,
    write,

    /** Marks what is missing or wrong, and takes the person to the first such question. */
    check() {
      const [first] = fields.filter(({ check }) => !check());
      first?.focus();
      first?.element.scrollIntoView({ block: "nearest" });
      return !first;
    },

    /**
     * Puts a note under a question, and returns it.
     *
     * @param {string} name
     * @param {HTMLElement} note
     */
    annotate(name, note) {
      fields.find(({ id }) => id === name)?.element.append(note);
      return note;
    },

    /**
     * Gives an object that is kept up to date with when each answer was last changed.
     *
     * @param {Turn} turn
     * @param {() => number} now
     * @returns {Record<string, number>}
     */
    keepTimes(turn, now) {
      const times = turn.kept("times") ?? {};
      element.addEventListener("input", ({ target }) => {
        const changed = target instanceof Element && target.closest("[data-part], [data-question]");
        if (changed instanceof HTMLElement)
          times[changed.dataset.part ?? changed.dataset.question ?? ""] = now();
        turn.keep("times", times);
      });
      return times;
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
