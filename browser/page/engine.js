// The page's end of one worker.

import { FIRST, LATER } from "./contents.js";
import { download } from "./downloads.js";
import { keepSnapshot, keptSnapshot } from "./snapshot.js";

const NO_MEMORY =
  "this device ran out of memory. Close other tabs, or choose a smaller game; nothing here is lost";
const TOO_DEEP = "it is nested too deeply for a browser to read";
// WebAssembly never gives memory back, so an engine that has grown past this is replaced.
const MOST_KEPT_BYTES = 400e6;
/** @type {Outcome} */
const STOPPED = { kind: "failure", text: "it was stopped" };

export class Engine {
  alive = true;
  /** It failed, and its snapshot may have been at fault. The next engine starts without. */
  doubted = false;
  #restored = false;
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** Settles once the worker can answer no more. @type {Promise<Outcome>} */
  #ended = new Promise((resolve) => {
    this.#worker.onerror = (event) => {
      event.preventDefault();
      resolve({ kind: "failure", text: event.message ?? "its script could not be loaded" });
    };
    this.#worker.addEventListener("stopped", () => resolve(STOPPED));
  });

  async start() {
    const [snapshot, ...packs] = await Promise.all([keptSnapshot(), ...FIRST.map(download)]);
    this.#restored = Boolean(snapshot);
    const started = await this.#order({ packs, later: LATER, snapshot });
    if (started.kind !== "ready") throw new Error(`the engine could not start (${started.text})`);
    if (started.snapshot) keepSnapshot(started.snapshot);
  }

  /** @param {Question} question @param {AbortSignal} stopped @returns {Promise<Answer>} */
  async answer(question, stopped) {
    const { kind, text, bytes = 0 } = await this.#order(question);
    if (kind === "needs") {
      stopped.throwIfAborted();
      // A download that is no longer wanted must not hold the engine.
      const left = new Promise((_, reject) => stopped.addEventListener("abort", reject));
      await this.#order({ name: text, pack: await Promise.race([download(text), left]) });
      return this.answer(question, stopped);
    }
    if (kind === "stack" || bytes > MOST_KEPT_BYTES) this.stop();
    if (kind === "reply") return { reply: JSON.parse(text) };
    return { refusal: kind === "stack" ? TOO_DEEP : text };
  }

  /** A worker hears nothing while it works, so this is the only way to end a search. */
  stop() {
    this.alive = false;
    this.#worker.terminate();
    this.#worker.dispatchEvent(new Event("stopped"));
  }

  /** @param {Order} order @returns {Promise<Outcome>} */
  async #order(order) {
    const heard = new Promise((resolve) => {
      this.#worker.onmessage = ({ data }) => resolve(data);
    });
    this.#worker.postMessage(order);
    const outcome = await Promise.race([heard, this.#ended]);
    if (outcome.kind !== "memory" && outcome.kind !== "failure") return outcome;
    this.stop();
    if (outcome.kind === "memory") throw new Error(NO_MEMORY);
    this.doubted = this.#restored && outcome !== STOPPED;
    if (this.doubted) keepSnapshot(undefined);
    throw new Error(`the engine failed (${outcome.text}); nothing here is lost`);
  }
}
