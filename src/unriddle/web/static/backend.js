// Who answers the page: here, the server. The static site replaces this one file with its own.

const GONE =
  "the Unriddle server is not answering. Check the connection, or start it again with " +
  "“unriddle serve”; nothing here is lost";
// A connection that has dropped may never say so.
const PATIENCE_MS = 180_000;

/** How to get an address that other devices can open. */
export const TO_BE_REACHED =
  "Start Unriddle with “unriddle serve --host 0.0.0.0”, and open this page by its network address";

/** @type {Backend} */
export async function answer(route, body, stopped) {
  const request = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const signal = AbortSignal.any([stopped, AbortSignal.timeout(PATIENCE_MS)]);
  let reply;
  let text;
  try {
    reply = await fetch(`api/v1/${route}`, { ...request, signal });
    text = await reply.text();
  } catch {
    throw new Error(GONE);
  }
  if (reply.ok) return { reply: JSON.parse(text) };
  const explained = reply.status < 500 && reply.headers.get("Content-Type") === "application/json";
  if (explained) return { refusal: JSON.parse(text).error };
  throw new Error(`the server failed (${reply.status}); nothing here is lost`);
}
