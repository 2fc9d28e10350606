// A pool of engines, each a web worker that runs Unriddle's Python, with a queue of requests.
//
// An engine does one thing at a time, and a search for the best guess may take minutes. So that no
// search holds up the player's next move, the pool starts another engine whenever all that it has
// are busy with slow requests.

import { Engine } from "./engine.js";
import { showFailure, showStarting } from "./progress.js";

/** A request that has run this long is slow, and a spare engine is started for any that follow. */
const SLOW_AFTER_MS = 500;
/**
 * A cancelled request may run this much longer before its engine is stopped, which is the only way
 * to end it. Replacing the engine would take about as long.
 */
const CANCEL_GRACE_MS = 1000;
/** Each engine needs memory, so those beyond the kept ones run only while requests wait. */
const KEPT_ENGINES = 2;
const MAX_ENGINES = 3;

/**
 * The status of each engine. The oldest is first and is preferred, as its caches are the warmest.
 * @type {Map<Engine, "starting" | "idle" | "busy" | "slow">}
 */
const engines = new Map();
/** The requests that wait for an engine, oldest first. @type {Set<Job>} */
const queue = new Set();
/** This is lowered if a spare fails to start, so that the device is not asked again. */
let deviceLimit = MAX_ENGINES;
/** @type {PromiseWithResolvers<void>} */
const firstStart = Promise.withResolvers();

/** This resolves when an engine first starts. It is never rejected. */
export const firstEngineStarted = firstStart.promise;

/** Return whether any engine has finished starting, even if it is busy. */
export function isAnyEngineReady() {
  return [...engines.values()].some((status) => status !== "starting");
}

/**
 * Return the answer to a request, from the first engine that is free. It is `{ reply }`, or
 * `{ refusal }` for bad input. The promise is rejected if the engine fails.
 * @param {EngineRequest} request
 * @param {AbortSignal} signal This rejects the promise at once, whatever the engine is doing.
 * @returns {Promise<Answer>}
 */
export function ask(request, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const job = { request, signal, resolve, reject };
    signal.addEventListener("abort", () => {
      queue.delete(job);
      reject(signal.reason);
    });
    queue.add(job);
    dispatch();
  });
}

/** Give queued requests to idle engines, and start an engine if there is none or all are slow. */
export function dispatch() {
  for (const [engine, status] of engines) {
    const [oldestJob] = queue;
    if (oldestJob && status === "idle") runJob(engine, oldestJob);
  }
  const limit = Math.min(deviceLimit, queue.size ? MAX_ENGINES : KEPT_ENGINES);
  const allAreSlow = [...engines.values()].every((status) => status === "slow");
  if (allAreSlow && engines.size < limit) startEngine();
}

/** Add an engine to the pool. A failure is reported only if there is no other way to go on. */
async function startEngine() {
  const engine = new Engine();
  engines.set(engine, "starting");
  showStarting(!isAnyEngineReady());
  try {
    await engine.start();
    engines.set(engine, "idle");
    dispatch();
    firstStart.resolve();
  } catch (error) {
    engine.stop();
    engines.delete(engine);
    // If it failed after starting from a snapshot (an earlier engine's saved memory), that has been
    // dropped, so another start is worth a try.
    if (engine.blamesSnapshot) dispatch();
    else if (engines.size > 0) deviceLimit = engines.size;
    else rejectQueue(/** @type {Error} */ (error));
  }
  showStarting(engines.size > 0 && !isAnyEngineReady());
}

/**
 * Fail every queued request. If there is none to carry the error to the user, show it directly.
 * @param {Error} error
 */
function rejectQueue(error) {
  if (queue.size === 0) showFailure(error.message, dispatch);
  for (const job of queue) job.reject(error);
  queue.clear();
}

/**
 * Have an engine answer a request, and then return it to the pool or retire it.
 * @param {Engine} engine
 * @param {Job} job
 */
async function runJob(engine, job) {
  queue.delete(job);
  engines.set(engine, "busy");
  const slowTimer = setTimeout(() => {
    engines.set(engine, "slow");
    dispatch();
  }, SLOW_AFTER_MS);
  let stopTimer = 0;
  const onAbort = () => {
    stopTimer = setTimeout(() => engine.stop(), CANCEL_GRACE_MS);
  };
  job.signal.addEventListener("abort", onAbort);

  await engine.answer(job.request, job.signal).then(job.resolve, job.reject);

  job.signal.removeEventListener("abort", onAbort);
  clearTimeout(slowTimer);
  clearTimeout(stopTimer);
  if (engines.size > KEPT_ENGINES && queue.size === 0) engine.stop();
  if (engine.alive) engines.set(engine, "idle");
  else engines.delete(engine);
  dispatch();
}
