// Keeps a snapshot: a copy of an engine's memory, taken just after Python has imported Unriddle.
//
// An engine is a web worker that runs Python in WebAssembly. Later engines, in this visit and the
// next, start from it several times as fast.

import { integrityOf } from "./downloads.js";
import { siteCache } from "./offline.js";

/** Its key in the cache. It lies in this version's folder, since it holds for no other version. */
const CACHE_URL = new URL("snapshot", import.meta.url);
/** The header of the cached response in which `signatureOf` the snapshot is stored. */
const SIGNATURE_HEADER = "Seal";

/** @type {Promise<Blob | undefined>} */
let snapshot = readFromCache().catch(() => undefined);

/**
 * Return a text that identifies a snapshot's content, by its SHA-256 digest, and this browser's
 * version.
 *
 * A damaged snapshot, or another browser's, could crash the tab at every visit.
 * @param {Blob} memory
 */
async function signatureOf(memory) {
  return `${await integrityOf(memory)} ${navigator.userAgent}`;
}

/** Return the snapshot from an earlier visit, if there is one and its signature still holds. */
async function readFromCache() {
  const cache = await siteCache;
  const response = await cache?.match(CACHE_URL);
  if (!response) return undefined;
  const memory = await response.blob();
  const isValid = response.headers.get(SIGNATURE_HEADER) === (await signatureOf(memory));
  return isValid ? memory : undefined;
}

/** Return a promise of the snapshot, or of undefined if there is none. */
export function getSnapshot() {
  return snapshot;
}

/**
 * Replace the snapshot or, given undefined, drop it. Where the browser offers no Cache Storage,
 * the snapshot lasts only for this visit.
 * @param {Blob | undefined} memory
 */
export async function setSnapshot(memory) {
  snapshot = Promise.resolve(memory);
  const cache = await siteCache;
  if (!cache) return;
  try {
    if (memory) {
      const headers = { [SIGNATURE_HEADER]: await signatureOf(memory) };
      await cache.put(CACHE_URL, new Response(memory, { headers }));
    } else {
      await cache.delete(CACHE_URL);
    }
  } catch {
    // Where there is no room, the next visit is only slower.
  }
}
