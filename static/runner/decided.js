/** A step as earlier answers leave it. The server decides; this only applies what it has said. */
/** @import { Decided, Step } from "./types.js" */

const QUOTE = /\ue000(\w+)\ue001/g;

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/**
 * @param {Step} step As the server sent it.
 * @param {number} index
 * @param {Decided} decided
 * @returns {Step}
 */
export function asDecided(step, index, { quotes = {}, skipped = {}, feedback = {} }) {
  const questions = step.questions?.filter(({ id }) => !skipped[index]?.includes(id));
  /** @type {(key: string, value: unknown) => unknown} */
  const quoting = (key, value) => {
    if (typeof value !== "string") return value;
    return value.replace(QUOTE, (_, name) => {
      const answer = quotes[`${step.quotes?.[name]}.${name}`] ?? "…";
      return key === "html" ? escaped(answer) : answer;
    });
  };
  return { ...JSON.parse(JSON.stringify({ ...step, questions }), quoting), feedback: feedback[index] };
}
