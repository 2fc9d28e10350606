// An engine's memory just after its first start. The next starts from it, several times as fast.

import { integrityOf } from "./downloads.js";
import { kept } from "./offline.js";

// It holds only for this version of the site.
const ADDRESS = new URL("snapshot", import.meta.url);

/** @type {Promise<Blob | undefined>} */
let snapshot = stored().catch(() => undefined);

/** A damaged one, or another browser's, could crash the tab at every visit. @param {Blob} memory */
async function seal(memory) {
  return `${await integrityOf(memory)} ${navigator.userAgent}`;
}

async function stored() {
  const found = await (await kept)?.match(ADDRESS);
  const memory = await found?.blob();
  return memory && found?.headers.get("Seal") === (await seal(memory)) ? memory : undefined;
}

export function keptSnapshot() {
  return snapshot;
}

/** @param {Blob | undefined} memory */
export async function keepSnapshot(memory) {
  snapshot = Promise.resolve(memory);
  const cache = await kept;
  try {
    if (!memory) await cache?.delete(ADDRESS);
    else await cache?.put(ADDRESS, new Response(memory, { headers: { Seal: await seal(memory) } }));
  } catch {
    // Where there is no room, the next visit is only slower.
  }
}
