// Decides where the keyboard's focus goes, and guards against double taps.
//
// The aim is that typing always reaches the board, whatever was last clicked. `root` is the element
// that holds the game: the page's body or main element, or one widget in a notebook.

import { h, patch } from "./dom.js";

// A second tap this soon and this near is the same gesture, whatever is under it by then.
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;
/** The controls that act once for a double tap. `.often` marks buttons made for repeated taps. */
const SINGLE_TAP_CONTROLS = ".button:not(.often), .box, .enter";

/**
 * Give the keyboard's focus to the board or, if there is none, to the heading.
 * @param {Element} root
 */
export function focusBoard(root) {
  const target =
    root.querySelector(".composer") ??
    root.querySelector(".board[tabindex]") ??
    root.querySelector("h1");
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
}

/**
 * Return whether an event went to a form field that wants the text for itself.
 * @param {Event} event
 */
export function isInTextField({ target }) {
  return target instanceof Element && target.matches("input:not(.composer), textarea, select");
}

/**
 * Return a composer: an invisible text box that holds the focus on the board's behalf.
 *
 * Browsers join a dead key to its letter, as ´ and e to é, only in a text box. A touch screen has
 * the on-screen keyboard, and gets no composer.
 * @param {string} ariaLabel
 */
export function drawComposer(ariaLabel) {
  if (matchMedia("(pointer: coarse)").matches) return null;
  const attributes = { "aria-label": ariaLabel, inputmode: "none", autocomplete: "off" };
  return h("input.composer.unseen", attributes);
}

/**
 * Empty a composer once its text is whole, and send each character to the board as a key press.
 * @param {Event} event
 */
function forwardComposedText(event) {
  const composer = event.target;
  if (!(composer instanceof HTMLInputElement && composer.matches(".composer"))) return;
  if (event instanceof InputEvent && event.isComposing) return;
  const text = composer.value.normalize();
  const board = composer.parentElement;
  composer.value = "";
  for (const key of text) {
    board?.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  }
}

/**
 * Make `root` hold `children`. If that removes the focused control, the board takes the focus.
 * @param {Element} root
 * @param {...Child} children
 */
export function redraw(root, ...children) {
  const hadFocus = root.contains(document.activeElement);
  patch(root, ...children);
  if (hadFocus && !root.contains(document.activeElement)) focusBoard(root);
}

/**
 * Return whether an event's target is within an element that matches the selector.
 * @param {Event} event
 * @param {string} selector
 */
function happenedIn({ target }, selector) {
  return target instanceof Element && target.closest(selector) !== null;
}

/**
 * Return whether two clicks make a double tap.
 * @param {MouseEvent} first
 * @param {MouseEvent} second
 */
function isDoubleTap(first, second) {
  const distance = Math.hypot(second.x - first.x, second.y - first.y);
  return distance < DOUBLE_TAP_PX && second.timeStamp - first.timeStamp < DOUBLE_TAP_MS;
}

/**
 * Add the listeners that drop the second half of a double tap, and keep the focus on the board.
 *
 * A control that is used by pointer hands the focus back, so that Enter then plays the guess and
 * does not press the control again.
 * @param {HTMLElement} root
 */
export function guardInput(root) {
  /** The last click, if it was on one of `SINGLE_TAP_CONTROLS`. @type {MouseEvent | null} */
  let lastTap = null;
  let usingPointer = false;

  function returnFocus() {
    if (root.querySelector(".board[tabindex]")) focusBoard(root);
  }

  /** @param {MouseEvent} event */
  function onClick(event) {
    const madeByKey = event.detail === 0;
    if (madeByKey) return;
    if (lastTap && isDoubleTap(lastTap, event)) {
      event.preventDefault();
      event.stopPropagation();
      returnFocus();
      return;
    }
    lastTap = happenedIn(event, SINGLE_TAP_CONTROLS) ? event : null;
    if (happenedIn(event, "button, summary, a")) returnFocus();
  }

  // These run in the capture phase, before the controls' own handlers.
  const capture = { capture: true };
  root.addEventListener("click", onClick, capture);
  root.addEventListener("pointerdown", () => (usingPointer = true), capture);
  root.addEventListener("keydown", () => (usingPointer = false), capture);
  root.addEventListener("input", () => (lastTap = null), capture);

  root.addEventListener("input", forwardComposedText);
  root.addEventListener("compositionend", forwardComposedText);
  root.addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && target.matches(".board:has(.composer)")) focusBoard(root);
  });
  root.addEventListener("change", (event) => {
    if (usingPointer && happenedIn(event, "select, [type=file], [type=range]")) returnFocus();
  });
}
