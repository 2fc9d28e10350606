// Downloads the static site's packs: compressed archives of the files that Unriddle's Python needs
// to run in the browser, or of one language's words. `PACKS`, which the build writes, gives each
// one's address, size and digest.
//
// Each is fetched once, checked against its digest, and kept in the browser's Cache Storage.

import { PACKS } from "./contents.js";
import { SITE_ROOT, siteCache } from "./offline.js";
import { showDownloads } from "./progress.js";

/** A download fails after this long without data, since a dropped connection may never say so. */
const STALL_TIMEOUT_MS = 30_000;

/** The packs that have been asked for, by name. @type {Map<string, Promise<Blob>>} */
const requested = new Map();
/** What the progress bar adds up. It is emptied once all are done. @type {Set<Transfer>} */
const transfers = new Set();
/** The addresses of which the browser's HTTP cache may hold a bad copy. @type {Set<string>} */
const failedUrls = new Set();

/**
 * Return a promise of a pack's content, still compressed. Callers share one download, and after a
 * failure the next call retries.
 * @param {string} name
 */
export function getPack(name) {
  const content = requested.get(name) ?? readOrDownload(PACKS[name]);
  requested.set(name, content);
  content.catch(() => requested.delete(name));
  return content;
}

/**
 * Return a pack from the cache, or else download it and add it to the cache.
 * @param {Pack} pack
 */
async function readOrDownload(pack) {
  const url = new URL(pack.path, SITE_ROOT);
  // This is undefined where the browser offers no Cache Storage, as over plain http.
  const cache = await siteCache;
  const cached = await cache?.match(url).catch(() => undefined);
  if (cached) return cached.blob();

  const transfer = { pack, receivedBytes: 0, done: false };
  transfers.add(transfer);
  try {
    const blob = await downloadAndCheck(url, transfer);
    // Where there is no room, the next visit fetches it again.
    await cache?.put(url, new Response(blob)).catch(() => {});
    return blob;
  } finally {
    transfer.done = true;
    if ([...transfers].every(({ done }) => done)) transfers.clear();
    showDownloads([...transfers]);
  }
}

/**
 * Return a pack from the network, or throw an error that tells the user what to do.
 * @param {URL} url
 * @param {Transfer} transfer
 */
async function downloadAndCheck(url, transfer) {
  const { pack } = transfer;
  const failure = (/** @type {string} */ advice) =>
    new Error(`${pack.title} could not be downloaded. ${advice}; nothing here is lost`);
  const { response, blob } = await fetchWithProgress(url, transfer).catch(() => {
    throw failure("Check the connection");
  });
  if (await isIntact(blob, pack)) return blob;

  failedUrls.add(url.href);
  if (response.status === 404) throw failure("The site may have been updated, so reload the page");
  throw failure(response.ok ? "It arrived damaged" : `The site answered ${response.status}`);
}

/**
 * Return a response and its body, which is left empty for an error status.
 * @param {URL} url
 * @param {Transfer} transfer This counts the bytes as they come.
 */
async function fetchWithProgress(url, transfer) {
  const controller = new AbortController();
  let stallTimer = 0;
  const onProgress = () => {
    clearTimeout(stallTimer);
    stallTimer = setTimeout(() => controller.abort(), STALL_TIMEOUT_MS);
    showDownloads([...transfers]);
  };
  try {
    onProgress();
    const cache = failedUrls.has(url.href) ? "reload" : "default";
    const response = await fetch(url, { signal: controller.signal, cache });
    const chunks = [];
    if (response.ok && response.body) {
      const reader = response.body.getReader();
      while (true) {
        const { done, value } = await reader.read();
        if (done) break;
        chunks.push(value);
        transfer.receivedBytes += value.length;
        onProgress();
      }
    }
    return { response, blob: new Blob(chunks) };
  } finally {
    clearTimeout(stallTimer);
  }
}

/**
 * Return whether a download has the size and the digest that the build gave the pack.
 * @param {Blob} blob
 * @param {Pack} pack
 */
async function isIntact(blob, pack) {
  if (blob.size !== pack.bytes) return false;
  const integrity = await integrityOf(blob);
  // A page that cannot make a digest has no cache to spoil, and gzip has its own check.
  return integrity === undefined || integrity === pack.integrity;
}

/**
 * Return a SHA-256 digest in the form that Subresource Integrity uses. A page that came by plain
 * http cannot make one, and gets undefined.
 * @param {Blob} blob
 */
export async function integrityOf(blob) {
  if (!crypto.subtle) return undefined;
  const digest = await crypto.subtle.digest("SHA-256", await blob.arrayBuffer());
  return `sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}`;
}
