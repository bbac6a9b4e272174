/** A part of a page, as the server renders it. */
import { followJobs } from "./jobs.js";

/**
 * @param {string} address
 * @returns {Promise<Node[]>} Rejects with a sentence for the reader.
 */
export async function fragment(address) {
  followJobs();
  const reply = await fetch(address).catch(() => {
    throw new Error("This was stopped, or there is no connection to the server. Reload the page.");
  });
  if (reply.redirected) throw new Error("Your login has ended. Reload the page.");
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  if (!reply.ok)
    throw new Error(page.querySelector("main p")?.textContent ?? "That did not work. Reload the page.");
  return [...page.body.childNodes];
}
