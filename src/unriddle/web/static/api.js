// Questions to the engine, wherever it runs.

import { answer } from "./backend.js";

/** The input was at fault. Any other error is worth another try. */
export class Refusal extends Error {}

/**
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {object} [body]
 * @returns {Promise<Routes[Route]>}
 */
export async function call(route, body, stopped = new AbortController().signal) {
  const { reply, refusal } = await answer(route, body, stopped).catch((error) => {
    throw stopped.aborted ? new Error("you stopped the work; nothing here is lost") : error;
  });
  if (refusal !== undefined) throw new Refusal(refusal);
  return /** @type {Routes[Route]} */ (reply);
}
