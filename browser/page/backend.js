// Who answers the page: here, the same Python in a worker. It replaces the server's backend.js.

import { ask, dispatch, isReady, started } from "./engines.js";
import { foreseen, learn } from "./foreseen.js";
import { keepOffline } from "./offline.js";
import { recall, remember } from "./store.js";

export const TO_BE_REACHED = "Make it on a copy of this site that is published";

/** @type {Backend} */
export async function answer(route, body, stopped) {
  const early = !isReady() && foreseen(route, body);
  if (early) return { reply: early };
  const answered = await ask({ route, request: JSON.stringify(body ?? {}), key: key() }, stopped);
  if (answered.reply) learn(route, body, answered.reply);
  return answered;
}

/** A random game's secret follows from its ticket and this, which a server would keep. */
function key() {
  if (!/^[0-9a-f]{64}$/.test(recall("key"))) {
    const bytes = crypto.getRandomValues(new Uint8Array(32));
    remember("key", Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
  return recall("key");
}

dispatch();
// The rest is fetched a little later, so that a first hint has the connection to itself.
started.then(() => setTimeout(keepOffline, 2000));
