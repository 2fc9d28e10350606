// The web worker that runs one engine, Unriddle's Python, off the page's thread.
//
// engine.js sends it one message at a time, and it answers each with an `Outcome`, whose kinds
// types.d.ts lists. The page hands it every file, in compressed packs, so it makes no network
// request of its own. The Python is Pyodide, which is compiled to WebAssembly.

import { startPython, unpack } from "./python.js";

/** How much memory `canAllocate` asks for: 64 MB, in WebAssembly's pages of 64 kB. */
const TEST_PAGES = 1024;

/** @type {Awaited<ReturnType<typeof startPython>>} */
let python;
/** Whether Python is running a request, and so reading input that may be nested to any depth. */
let isAnswering = false;

/**
 * Start Python. Return a snapshot of its memory, from which later engines can start faster, unless
 * it was itself started from one. `laterPacks` lists the files of the packs that are not here yet.
 * @param {StartMessage} message
 */
async function start({ packs, laterPacks, snapshot }) {
  // These are not awaited yet, so that they go on while Pyodide is being compiled.
  const memory = snapshot?.arrayBuffer();
  const [pyodidePack, ...otherPacks] = packs.map(unpack);
  const files = Promise.all(otherPacks).then((all) => new Map(all.flatMap((pack) => [...pack])));

  const runtime = await importPyodide(await pyodidePack);
  python = await startPython(runtime, files, laterPacks, memory);
  if (!python.snapshot) return undefined;
  const newSnapshot = new Blob([python.snapshot]);
  // The blob is a copy, so this one can be freed.
  python.snapshot = undefined;
  return newSnapshot;
}

/**
 * Import Pyodide's scripts from its pack, and return the two functions that `startPython` needs.
 * @param {Files} files
 */
async function importPyodide(files) {
  const blobOf = (/** @type {string} */ name, /** @type {string} */ type) =>
    new Blob([files.get(name) ?? ""], { type });
  const importFile = (/** @type {string} */ name) =>
    import(URL.createObjectURL(blobOf(name, "text/javascript")));
  // Pyodide fetches the rest of itself, so `fetch` is made to answer from the pack.
  self.fetch = async (url) => {
    const name = String(url).split("/").at(-1) ?? "";
    return new Response(blobOf(name, "application/wasm"));
  };
  const [loader, emscripten] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map(importFile),
  );
  const indexURL = new URL(".", import.meta.url).href;
  return {
    loadPyodide: (/** @type {object} */ settings) => loader.loadPyodide({ indexURL, ...settings }),
    createModule: emscripten.default,
  };
}

/**
 * Answer a request, start Python or add a pack, as the message asks.
 * @param {WorkerMessage} message
 * @returns {Promise<Outcome>}
 */
async function handle(message) {
  isAnswering = "route" in message;
  if ("route" in message) return python.answer(message);
  if ("packs" in message) return { kind: "ready", text: "", snapshot: await start(message) };
  python.addPack(message.name, await unpack(message.pack));
  return { kind: "ready", text: "" };
}

/** Return whether the browser will still give WebAssembly a fair amount of memory. */
function canAllocate() {
  try {
    new WebAssembly.Memory({ initial: 0 }).grow(TEST_PAGES);
    return true;
  } catch {
    return false;
  }
}

/**
 * Return the cause of an error: "stack" or "memory" if that ran out, and otherwise "failure".
 * @param {any} error
 * @returns {Outcome["kind"]}
 */
function classify(error) {
  // Pyodide gives the class of a Python exception as `type`.
  if (error?.type === "MemoryError") return "memory";
  // Browsers throw one class for both limits: InternalError in Firefox, and RangeError elsewhere.
  // Within a request it is the stack, since Python turns a failed allocation into MemoryError.
  if (error instanceof RangeError || error?.name === "InternalError") {
    return isAnswering ? "stack" : "memory";
  }
  // Native code that is refused memory may fail in any way, so the browser is asked directly.
  return canAllocate() ? "failure" : "memory";
}

/**
 * Tell the page of an error that Python did not handle.
 * @param {unknown} error
 */
function reportFailure(error) {
  console.error(error);
  // A traceback ends with its cause.
  const text = String(error).trim().split("\n").at(-1) ?? "";
  postMessage({ kind: classify(error), text });
}

self.onmessage = ({ data }) => handle(data).then((outcome) => postMessage(outcome), reportFailure);
self.onunhandledrejection = ({ reason }) => reportFailure(reason);

// If its WebAssembly cannot be instantiated, Pyodide only warns, and then waits for ever. So the
// browser's function is wrapped, to report the failure.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = (...args) =>
  instantiateStreaming(...args).catch((error) => {
    reportFailure(error);
    throw error;
  });
