/** Sends what earlier runs left unsent in this browser. On a shared computer, nobody may open them again. */
import { Outbox } from "./outbox.js";
import { Storage } from "./storage.js";
import { Transport } from "./transport.js";

export function sendLeftovers() {
  const everything = new Storage("");
  /** @type {Map<string, string>} */
  const addresses = new Map();
  for (const key of everything.keys()) {
    const [run, kind] = key.split(":");
    const url = kind === "event" && everything.get(key)?.url;
    if (url) addresses.set(run, url);
  }
  for (const [run, url] of addresses) {
    new Transport(new Outbox(new Storage(run), url), { saved() {}, refused() {}, changed() {} }).flush();
  }
}
