// The packs of the engine and the languages. Each is fetched once, checked and kept.

import { PACKS } from "./contents.js";
import { HOME, kept } from "./offline.js";
import { showDownloads } from "./progress.js";

// A connection that has dropped may never say so.
const SILENCE_MS = 30_000;

/** @type {Map<string, Promise<Blob>>} */
const packs = new Map();
/** Those on their way. @type {Set<Transfer>} */
const transfers = new Set();
/** Those of which the browser's own cache may hold a bad copy. @type {Set<string>} */
const failed = new Set();

/** @param {string} name */
export function download(name) {
  const pack = packs.get(name) ?? obtain(PACKS[name]);
  packs.set(name, pack);
  pack.catch(() => packs.delete(name));
  return pack;
}

/** @param {Pack} pack */
async function obtain(pack) {
  const [url, cache] = [new URL(pack.path, HOME), await kept];
  const found = await cache?.match(url).catch(() => undefined);
  if (found) return found.blob();
  const transfer = { pack, received: 0, done: false };
  transfers.add(transfer);
  try {
    const blob = await fetched(url, transfer);
    // Where there is no room, the next visit fetches it again.
    await cache?.put(url, new Response(blob)).catch(() => {});
    return blob;
  } finally {
    transfer.done = true;
    if ([...transfers].every(({ done }) => done)) transfers.clear();
    showDownloads([...transfers]);
  }
}

/** @param {URL} url @param {Transfer} transfer */
async function fetched(url, transfer) {
  const { title, bytes, integrity } = transfer.pack;
  const failure = (/** @type {string} */ advice) =>
    new Error(`${title} could not be downloaded. ${advice}; nothing here is lost`);
  const [silence, parts] = [new AbortController(), /** @type {BlobPart[]} */ ([])];
  let timer = 0;
  const heard = () => {
    clearTimeout(timer);
    timer = setTimeout(() => silence.abort(), SILENCE_MS);
    showDownloads([...transfers]);
  };
  let reply;
  try {
    heard();
    const cache = failed.has(url.href) ? "reload" : "default";
    reply = await fetch(url, { signal: silence.signal, cache });
    const reader = reply.ok && reply.body?.getReader();
    while (reader) {
      const { value } = await reader.read();
      if (!value) break;
      parts.push(value);
      transfer.received += value.length;
      heard();
    }
  } catch {
    throw failure("Check the connection");
  } finally {
    clearTimeout(timer);
  }
  const blob = new Blob(parts);
  if (blob.size === bytes && ((await integrityOf(blob)) ?? integrity) === integrity) return blob;
  failed.add(url.href);
  if (reply.status === 404) throw failure("The site may have been updated, so reload the page");
  throw failure(reply.ok ? "It arrived damaged" : `The site answered ${reply.status}`);
}

/** A page that came by plain http cannot tell. It has no cache to spoil, and gzip has its own check.
 * @param {Blob} blob */
export async function integrityOf(blob) {
  const digest = await crypto.subtle?.digest("SHA-256", await blob.arrayBuffer());
  return digest && `sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}`;
}
