// Keeps the site for use offline. The build sets `self.SITE` before this text.
//
// Every file has its content's hash in its address, and the page that names them is in SITE. So a
// version is used whole or not at all, and it is installed only once all of it is here.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** @typedef {{path: string, integrity: string, optional: boolean}} Listed */
/** @type {{page: string, folder: string, files: Listed[]}} */
const SITE = Reflect.get(self, "SITE");
const HOME = worker.registration.scope;
// offline.js shares it.
const kept = () => caches.open(`unriddle ${HOME}`);
const unversioned = (/** @type {string} */ url) => url.replace(/-\w+\.bin$/, "");

async function install() {
  const cache = await kept();
  const held = new Set((await cache.keys()).map(({ url }) => url));
  // A language that was in use goes on working offline.
  const used = new Set([...held].map(unversioned));
  const files = SITE.files.map((file) => ({ ...file, url: HOME + file.path }));
  const wanted = files.filter(({ url, optional }) => !optional || used.has(unversioned(url)));
  const missing = wanted.filter(({ url }) => !held.has(url));
  await Promise.all(
    missing.map(({ url, integrity }) => cache.add(new Request(url, { integrity }))),
  );
  await worker.skipWaiting();
}

/** Drops older versions, unless a tab still runs one or a newer one is arriving. */
async function tidy() {
  const { held = [] } = await navigator.locks.query();
  const other = (/** @type {LockInfo} */ { name = "" }) =>
    name.startsWith(`${HOME}files/`) && name !== HOME + SITE.folder;
  if (held.some(other) || worker.registration.installing) return;
  const [cache, current] = [await kept(), new Set(SITE.files.map(({ path }) => HOME + path))];
  for (const request of await cache.keys()) {
    const needed = current.has(request.url) || request.url.startsWith(HOME + SITE.folder);
    if (!needed) await cache.delete(request);
  }
}

/** @param {Request} request */
async function keptOrFetched(request) {
  return (await (await kept()).match(request, { ignoreVary: true })) ?? fetch(request);
}

worker.oninstall = (event) => event.waitUntil(install());
worker.onactivate = (event) => event.waitUntil(worker.clients.claim());
worker.onmessage = (event) => event.waitUntil(tidy());
worker.onfetch = (event) => {
  const address = event.request.url.replace(/[?#].*/, "");
  if ([HOME, `${HOME}index.html`].includes(address)) {
    const headers = { "Content-Type": "text/html; charset=utf-8" };
    event.respondWith(new Response(SITE.page, { headers }));
  } else if (address.startsWith(`${HOME}files/page-`)) {
    event.respondWith(keptOrFetched(event.request));
  }
};
