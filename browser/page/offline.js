// Where the site's files are kept, for the next visit and for use without a connection.

export const HOME = new URL("../../", import.meta.url);
// A page that came by plain http has no cache, and a private window may refuse. sw.js shares it.
export const kept = globalThis.caches?.open(`unriddle ${HOME}`).catch(() => undefined);

// While this tab is open, sw.js drops no file of its version.
navigator.locks
  ?.request(new URL(".", import.meta.url).href, { mode: "shared" }, () => new Promise(() => {}))
  .catch(() => {});

export async function keepOffline() {
  // A private window, or a page that came by plain http, may refuse. It then works only online.
  const registering = navigator.serviceWorker?.register(new URL("sw.js", HOME));
  if (!(await registering?.catch(() => null))) return;
  (await navigator.serviceWorker.ready).active?.postMessage("tidy");
  document.querySelector("footer")?.append(" It now works offline too.");
}
