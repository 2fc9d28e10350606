// Calls to the server.

export const GONE =
  "the Unriddle server is not answering. Start it again with “unriddle serve”; nothing here is lost";

export class Refusal extends Error {}
export class Gone extends Error {}

/**
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {object} [body]
 * @returns {Promise<Routes[Route]>}
 */
export async function call(route, body) {
  const request = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  let reply;
  let text;
  try {
    reply = await fetch(`api/v1/${route}`, request);
    text = await reply.text();
  } catch {
    throw new Gone(GONE);
  }
  if (reply.ok) return JSON.parse(text);
  const explained = reply.headers.get("Content-Type") === "application/json";
  throw new Refusal(explained ? JSON.parse(text).error : `the server failed (${reply.status})`);
}
