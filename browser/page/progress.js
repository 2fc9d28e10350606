// Shows a bar at the top of the static site while the engine starts, or its files are downloaded.
// The engine is Unriddle's Python, which runs in a web worker.
//
// `h` makes an element from a selector, attributes and children, and `patch` updates an element to
// have the given children.

import { banner } from "./shared/controls.js";
import { h, patch } from "./shared/dom.js";
import { formatNumber } from "./shared/text.js";

const BYTES_PER_MB = 1e6;

const progressArea = h("div.loading", { hidden: true });
const failureArea = h("aside.trouble", { "aria-label": "The engine" });
document.querySelector("header")?.after(progressArea, failureArea);

let isStarting = false;
/** @type {Transfer[]} */
let transfers = [];

/**
 * Show or hide the sign that the engine is starting. A new start clears any earlier failure.
 * @param {boolean} starting
 */
export function showStarting(starting) {
  isStarting = starting;
  if (starting) failureArea.replaceChildren();
  draw();
}

/**
 * Show the combined progress of these downloads, each of one pack (an archive of files). An empty
 * list ends that display.
 * @param {Transfer[]} current
 */
export function showDownloads(current) {
  transfers = current;
  draw();
}

/**
 * Show a failure to start, with a button that calls `retry`. This is for when no request was
 * waiting. Otherwise the view that made the request reports the failure.
 * @param {string} message
 * @param {() => void} retry
 */
export function showFailure(message, retry) {
  patch(failureArea, banner(message, retry));
}

/** Show the downloads if there are any, or else the sign of a start, or else nothing. */
function draw() {
  const newest = transfers.at(-1);
  progressArea.hidden = !isStarting && !newest;
  if (!newest) {
    const label = "Starting the engine";
    patch(progressArea, h("progress", { "aria-label": label }), h("span", `${label}…`));
    return;
  }
  const max = transfers.reduce((sum, { pack }) => sum + pack.bytes, 0);
  const value = transfers.reduce((sum, { receivedBytes }) => sum + receivedBytes, 0);
  const label = `Loading ${newest.pack.title}`;
  const text = `${label}: ${inMegabytes(value)} of ${inMegabytes(max)} MB`;
  patch(progressArea, h("progress", { "aria-label": label, max, value }), h("span", text));
}

/** @param {number} bytes */
function inMegabytes(bytes) {
  return formatNumber(bytes / BYTES_PER_MB, 1);
}
