// The sign that the engine, or a language, is on its way.

import { amount, banner, h, patch } from "./dom.js";

const sign = h("div.loading", { hidden: true });
const trouble = h("aside.trouble", { "aria-label": "The engine" });
document.querySelector("header")?.after(sign, trouble);

let starting = false;
/** @type {Transfer[]} */
let transfers = [];

/** @param {boolean} now */
export function showStarting(now) {
  starting = now;
  if (now) patch(trouble);
  draw();
}

/** @param {Transfer[]} now */
export function showDownloads(now) {
  transfers = now;
  draw();
}

/** For when no question was waiting to be told. @param {string} cause @param {() => void} retry */
export function showFailure(cause, retry) {
  patch(trouble, banner(cause, retry));
}

function draw() {
  const max = transfers.reduce((sum, { pack }) => sum + pack.bytes, 0);
  const value = transfers.reduce((sum, { received }) => sum + received, 0);
  const sizes = `${amount(value / 1e6, 1)} of ${amount(max / 1e6, 1)} MB`;
  const label = max ? `Loading ${transfers.at(-1)?.pack.title}` : "Starting the engine";
  sign.hidden = !starting && !max;
  patch(
    sign,
    h("progress", { "aria-label": label, ...(max && { max, value }) }),
    h("span", label, max ? `: ${sizes}` : "…"),
  );
}
