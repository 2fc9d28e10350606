// Shares questions among engines, so that no search holds up a guess.

import { Engine } from "./engine.js";
import { showFailure, showStarting } from "./progress.js";

// Once a question has run this long, a spare engine is started for those that may follow.
const LONG_MS = 500;
// An unwanted question may run about as long as it takes to replace its engine.
const GRACE_MS = 1000;
// Each needs memory, so the third runs only while questions wait.
const [KEPT, MOST] = [2, 3];

/** Oldest first, since its caches are the warmest.
 * @type {Map<Engine, "starting" | "idle" | "busy" | "long">} */
const engines = new Map();
/** @type {Set<Job>} */
const waiting = new Set();
/** A device that could not start a spare is not asked again. */
let room = MOST;
const firstStart = Promise.withResolvers();

export const started = firstStart.promise;

export function isReady() {
  return [...engines.values()].some((state) => state !== "starting");
}

/** @param {Question} question @param {AbortSignal} stopped @returns {Promise<Answer>} */
export function ask(question, stopped) {
  return new Promise((resolve, reject) => {
    stopped.throwIfAborted();
    const job = { question, stopped, resolve, reject };
    stopped.addEventListener("abort", () => {
      waiting.delete(job);
      reject(stopped.reason);
    });
    waiting.add(job);
    dispatch();
  });
}

export function dispatch() {
  for (const [engine, state] of engines) {
    const [job] = waiting;
    if (job && state === "idle") run(engine, job);
  }
  const wanted = Math.min(room, waiting.size ? MOST : KEPT);
  const held = [...engines.values()].every((state) => state === "long");
  if (held && engines.size < wanted) start();
}

async function start() {
  const engine = new Engine();
  engines.set(engine, "starting");
  showStarting(!isReady());
  try {
    await engine.start();
    engines.set(engine, "idle");
    dispatch();
    firstStart.resolve(true);
  } catch (error) {
    engine.stop();
    engines.delete(engine);
    if (engine.doubted) dispatch();
    else if (engines.size) room = engines.size;
    else refuseAll(/** @type {Error} */ (error));
  }
  showStarting(engines.size > 0 && !isReady());
}

/** @param {Error} error */
function refuseAll(error) {
  if (!waiting.size) showFailure(error.message, dispatch);
  for (const job of waiting) job.reject(error);
  waiting.clear();
}

/** @param {Engine} engine @param {Job} job */
async function run(engine, job) {
  waiting.delete(job);
  engines.set(engine, "busy");
  const timers = [setTimeout(long, LONG_MS)];
  function long() {
    engines.set(engine, "long");
    dispatch();
  }
  const abandon = () => timers.push(setTimeout(() => engine.stop(), GRACE_MS));
  job.stopped.addEventListener("abort", abandon);
  await engine.answer(job.question, job.stopped).then(job.resolve, job.reject);
  job.stopped.removeEventListener("abort", abandon);
  timers.forEach(clearTimeout);
  if (engines.size > KEPT && !waiting.size) engine.stop();
  if (engine.alive) engines.set(engine, "idle");
  else engines.delete(engine);
  dispatch();
}
