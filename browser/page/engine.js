// The page's handle on one engine: a web worker (worker.js) that runs Unriddle's Python.
//
// An engine takes one message at a time, and answers each with an `Outcome`, whose kinds types.d.ts
// lists. It starts with only the files that most requests need. The rest are in packs (compressed
// archives), which are sent when it asks for them.
//
// A snapshot is a copy of an earlier engine's memory, taken just after Python's imports. Starting
// from one is faster. The first engine makes it, and snapshot.js keeps it.

import { LATER_PACKS, STARTUP_PACKS } from "./contents.js";
import { getPack } from "./downloads.js";
import { getSnapshot, setSnapshot } from "./snapshot.js";

const OUT_OF_MEMORY =
  "this device ran out of memory. Close other tabs, or choose a smaller game; nothing here is lost";
const TOO_DEEP = "it is nested too deeply for a browser to read";
/** WebAssembly never gives memory back, so an engine that has grown past this is stopped. */
const MAX_MEMORY_BYTES = 400e6;
/** @type {Outcome} */
const STOPPED = { kind: "failure", text: "it was stopped" };

export class Engine {
  /** This is false once it has stopped. The pool in engines.js then replaces it. */
  alive = true;
  /** Whether it failed after starting from a snapshot. The next engine then starts without one. */
  blamesSnapshot = false;
  #usedSnapshot = false;
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** Settles once the worker can answer no more. @type {PromiseWithResolvers<Outcome>} */
  #ended = Promise.withResolvers();

  constructor() {
    this.#worker.onerror = (event) => {
      event.preventDefault();
      const text = event.message ?? "its script could not be loaded";
      this.#ended.resolve({ kind: "failure", text });
    };
  }

  /** Download what the engine needs, and start Python in the worker. */
  async start() {
    const [snapshot, ...packs] = await Promise.all([getSnapshot(), ...STARTUP_PACKS.map(getPack)]);
    this.#usedSnapshot = Boolean(snapshot);
    const outcome = await this.#send({ packs, laterPacks: LATER_PACKS, snapshot });
    if (outcome.kind !== "ready") throw new Error(`the engine could not start (${outcome.text})`);
    if (outcome.snapshot) setSnapshot(outcome.snapshot);
  }

  /**
   * Return `{ reply }` for a request, or `{ refusal }` with the reason if its input was bad. Throw
   * if the engine fails. If the worker lacks a pack, download it, send it, and ask again.
   * @param {EngineRequest} request
   * @param {AbortSignal} signal This ends a wait for a download. Only `stop` can end a search.
   * @returns {Promise<Answer>}
   */
  async answer(request, signal) {
    const { kind, text, bytes = 0 } = await this.#send(request);
    if (kind === "needs") {
      signal.throwIfAborted();
      // A download that is no longer wanted must not hold the engine.
      const aborted = new Promise((_, reject) => signal.addEventListener("abort", reject));
      const pack = await Promise.race([getPack(text), aborted]);
      await this.#send({ name: text, pack });
      return this.answer(request, signal);
    }
    // Pyodide, which is Python in WebAssembly, cannot go on after its stack has overflowed.
    if (kind === "stack" || bytes > MAX_MEMORY_BYTES) this.stop();
    if (kind === "reply") return { reply: JSON.parse(text) };
    return { refusal: kind === "stack" ? TOO_DEEP : text };
  }

  /** End the worker. It hears nothing while it works, so this is the only way to end a search. */
  stop() {
    this.alive = false;
    this.#worker.terminate();
    this.#ended.resolve(STOPPED);
  }

  /**
   * Return the worker's outcome for a message. If that is a failure or a lack of memory, stop the
   * engine and throw.
   * @param {WorkerMessage} message
   * @returns {Promise<Outcome>}
   */
  async #send(message) {
    const answered = new Promise((resolve) => {
      this.#worker.onmessage = ({ data }) => resolve(data);
    });
    this.#worker.postMessage(message);
    const outcome = await Promise.race([answered, this.#ended.promise]);
    if (outcome.kind !== "memory" && outcome.kind !== "failure") return outcome;
    this.stop();
    if (outcome.kind === "memory") throw new Error(OUT_OF_MEMORY);
    this.blamesSnapshot = this.#usedSnapshot && outcome !== STOPPED;
    if (this.blamesSnapshot) setSnapshot(undefined);
    throw new Error(`the engine failed (${outcome.text}); nothing here is lost`);
  }
}
