// Calls to the server.

const GONE =
  "the Unriddle server is not answering. Check the connection, or start it again with " +
  "“unriddle serve”; nothing here is lost";
// A connection that has dropped may never say so.
const PATIENCE_MS = 180_000;

/** The input was at fault. Any other error is worth another try. */
export class Refusal extends Error {}

/**
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {object} [body]
 * @param {AbortController} [stop]
 * @returns {Promise<Routes[Route]>}
 */
export async function call(route, body, stop = new AbortController()) {
  const request = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const timer = setTimeout(() => stop.abort(), PATIENCE_MS);
  let reply;
  let text;
  try {
    reply = await fetch(`api/v1/${route}`, { ...request, signal: stop.signal });
    text = await reply.text();
  } catch {
    throw new Error(GONE);
  } finally {
    clearTimeout(timer);
  }
  if (reply.ok) return JSON.parse(text);
  const explained = reply.status < 500 && reply.headers.get("Content-Type") === "application/json";
  if (explained) throw new Refusal(JSON.parse(text).error);
  throw new Error(`the server failed (${reply.status}); nothing here is lost`);
}
