// One engine, off the page's thread. The page hands it every file, so it makes no request.

import { startPython, unpack } from "./python.js";

// Each browser has its own words for these.
const NO_STACK = /call stack|too much recursion/i;
const NO_MEMORY = /memory|allocat|\bOOM\b/i;

/** @type {Awaited<ReturnType<typeof startPython>>} */
let python;

/** @param {Start} order */
async function start({ packs, later, snapshot }) {
  const memory = snapshot?.arrayBuffer();
  const [runtime, ...others] = packs.map(unpack);
  const files = Promise.all(others).then((all) => new Map(all.flatMap((each) => [...each])));
  const own = await runtime;
  const blob = (/** @type {string} */ name, /** @type {string} */ type) =>
    new Blob([own.get(name) ?? ""], { type });
  const module = (/** @type {string} */ name) =>
    import(URL.createObjectURL(blob(name, "text/javascript")));
  // Pyodide fetches the rest of itself.
  self.fetch = async (url) =>
    new Response(blob(String(url).replace(/.*\//, ""), "application/wasm"));
  const [loader, made] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(module));
  const indexURL = new URL(".", import.meta.url).href;
  const loadPyodide = (/** @type {object} */ more) => loader.loadPyodide({ indexURL, ...more });
  python = await startPython({ loadPyodide, createModule: made.default }, files, later, memory);
  const taken = python.snapshot && new Blob([python.snapshot]);
  python.snapshot = undefined;
  return taken;
}

/** @param {Order} order @returns {Promise<Outcome>} */
async function obey(order) {
  if ("route" in order) return python.answer(order);
  if ("later" in order) return { kind: "ready", text: "", snapshot: await start(order) };
  python.add(order.name, await unpack(order.pack));
  return { kind: "ready", text: "" };
}

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  // A traceback ends with its cause.
  const text = String(error).trim().split("\n").at(-1) ?? "";
  const kind = NO_STACK.test(text) ? "stack" : NO_MEMORY.test(text) ? "memory" : "failure";
  postMessage({ kind, text });
}

self.onmessage = ({ data }) => obey(data).then((outcome) => postMessage(outcome), fail);
self.onunhandledrejection = ({ reason }) => fail(reason);

// Where its module cannot be made, Pyodide only warns, and then waits for ever.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = (...given) =>
  instantiateStreaming(...given).catch((error) => {
    fail(error);
    throw error;
  });
