// Calls the engine, which is Unriddle's Python. backend.js knows where that runs.

import { sendRequest } from "../backend.js";

/** The engine refused the input, so the same request would be refused again. */
export class Refusal extends Error {}

/**
 * Return the engine's reply to a request.
 *
 * It throws a `Refusal` for bad input. Any other error is a failure that is worth another try.
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {object} [body]
 * @param {AbortSignal} [signal] Cancels the request.
 * @returns {Promise<Routes[Route]>}
 */
export async function callEngine(route, body, signal = new AbortController().signal) {
  let answer;
  try {
    answer = await sendRequest(route, body, signal);
  } catch (error) {
    if (signal.aborted) throw new Error("you stopped the work; nothing here is lost");
    throw error;
  }
  if (answer.refusal !== undefined) throw new Refusal(answer.refusal);
  return /** @type {Routes[Route]} */ (answer.reply);
}
