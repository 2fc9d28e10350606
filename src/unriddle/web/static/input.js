// Where taps and keys go, for the page and the notebook.

import { h, patch } from "./dom.js";

// A second tap this soon and this near is the same gesture, whatever is under it by then.
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;

/** Gives the keyboard to the board, or else to the heading. @param {Element} root */
export function takeKeys(root) {
  const target = [".composer", ".board[tabindex]", "h1"]
    .map((s) => root.querySelector(s))
    .find(Boolean);
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
}

/** Whether this went to a box that wants the text for itself. @param {Event} event */
export function inField({ target }) {
  return target instanceof Element && target.matches("input:not(.composer), textarea, select");
}

/** Browsers join a dead key to its letter only in a text box. This unseen one passes on what it gets.
 * @param {string} label */
export function composer(label) {
  const attributes = { "aria-label": label, inputmode: "none", autocomplete: "off" };
  return !matchMedia("(pointer: coarse)").matches && h("input.composer.unseen", attributes);
}

/** @param {Event} event */
function composed(event) {
  const box = event.target;
  if (!(box instanceof HTMLInputElement && box.matches(".composer"))) return;
  if (event instanceof InputEvent && event.isComposing) return;
  const [text, board] = [box.value.normalize(), box.parentElement];
  box.value = "";
  for (const key of text)
    board?.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
}

/** Where the control in use has gone, keys would otherwise leave the game.
 * @param {Element} root @param {...Child} children */
export function redraw(root, ...children) {
  const focused = root.contains(document.activeElement);
  patch(root, ...children);
  if (focused && !root.contains(document.activeElement)) takeKeys(root);
}

/**
 * A button acts once for a double tap, unless it is made to be pressed `.often`. A control that is
 * used by pointer hands the keyboard back, so that Enter plays the guess and does not press it again.
 * @param {HTMLElement} root
 */
export function guardInput(root) {
  /** @type {MouseEvent | null} */
  let tap = null;
  let pointing = false;
  const on = (/** @type {Event} */ { target }, /** @type {string} */ selector) =>
    target instanceof Element && target.closest(selector);
  const handBack = () => root.querySelector(".board[tabindex]") && takeKeys(root);

  /** @param {MouseEvent} event */
  function clicked(event) {
    // A click that a key made has no place.
    if (!event.detail) return;
    const near = tap && Math.hypot(event.x - tap.x, event.y - tap.y) < DOUBLE_TAP_PX;
    if (tap && near && event.timeStamp - tap.timeStamp < DOUBLE_TAP_MS) {
      event.preventDefault();
      event.stopPropagation();
      return handBack();
    }
    tap = on(event, ".button:not(.often), .box, .enter") ? event : null;
    if (on(event, "button, summary, a")) handBack();
  }

  root.addEventListener("click", clicked, true);
  root.addEventListener("pointerdown", () => (pointing = true), true);
  root.addEventListener("keydown", () => (pointing = false), true);
  root.addEventListener("input", () => (tap = null), true);
  root.addEventListener("input", composed);
  root.addEventListener("compositionend", composed);
  root.addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && target.matches(".board:has(.composer)")) takeKeys(root);
  });
  root.addEventListener("change", (event) => {
    if (pointing && on(event, "select, [type=file], [type=range]")) handBack();
  });
}
