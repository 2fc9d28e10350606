// The keyboard on the screen, and what a real one means to the board.

import { tile } from "./board.js";
import { h } from "./dom.js";
import { inField, takeKeys } from "./input.js";

/**
 * The keyboard or palette. `press` gets a symbol, "Enter" or "Backspace".
 * @param {Board} board @param {(key: string) => unknown} press
 */
export function drawKeys(board, press, enter = "Enter") {
  /** @param {string} look @param {string} sent @param {string} name
   * @param {Child} face */
  const key = (look, sent, name, face) => {
    const attributes = { type: "button", "aria-label": name, onclick: () => press(sent) };
    return h(`button.key.${look}`, attributes, face);
  };
  const loose = board.pegs || board.separator !== "";
  const symbolKey = (/** @type {Key} */ { symbol, label, name, mark, color }) =>
    color
      ? key("swatch", symbol, name, [
          tile(board, symbol),
          (name !== label || !!board.separator) && name,
        ])
      : key(mark ?? "", symbol, mark ? `${name}, ${mark}` : name, label);
  const rows = (loose ? [board.keyboard.flat()] : board.keyboard).map((row) => row.map(symbolKey));
  const submit = key("wide.enter", "Enter", enter, enter);
  const erase = key("wide", "Backspace", "Delete", "Delete");
  const last = rows[rows.length - 1];
  if (!loose && last.length <= 7) rows.splice(-1, 1, [erase, ...last, submit]);
  else rows.push([erase, submit]);
  return h(
    "div.keys",
    { role: "group", "aria-label": board.pegs ? "Palette" : "Keyboard" },
    rows.map((row) => h(`div.key-row.${loose ? "loose" : ""}`, row)),
  );
}

/** The draft after a symbol or Backspace.
 * @param {Board} board @param {string[]} draft @param {string} key */
export function typeInto(board, draft, key) {
  return key === "Backspace" ? draft.slice(0, -1) : [...draft, key].slice(0, board.length);
}

/**
 * What a physical key means to the board, if anything: a symbol, "Enter" or "Backspace". Colours
 * and names also answer to their number in the palette. The board then takes the focus.
 * @param {Board} board @param {KeyboardEvent} event @param {Element} root
 */
export function keyPressed(board, event, root) {
  const { key, target } = event;
  const shortcut = event.metaKey || (event.ctrlKey && !event.altKey);
  // A composer sends a letter again once it is whole.
  const taken = key === "Enter" ? "button, a, summary" : key !== "Backspace" && ".composer";
  if (shortcut || event.isComposing || inField(event)) return null;
  if (taken && target instanceof Element && target.closest(taken)) return null;
  const meant = key === "Enter" || key === "Backspace" ? key : symbolFor(board, key);
  if (!meant || (event.altKey && /^[a-z\d]$/i.test(key))) return null;
  event.preventDefault();
  takeKeys(root);
  return meant;
}

/** @param {Board} board @param {string} typed */
function symbolFor(board, typed) {
  if ([...typed].length !== 1) return undefined;
  const keys = board.keyboard.flat();
  const key =
    keys.find(({ symbol }) => symbol === typed) ??
    keys.find(({ symbol }) => symbol.toLowerCase().startsWith(typed.toLowerCase())) ??
    (board.pegs || board.separator ? keys[Number(typed) - 1] : undefined);
  return key?.symbol;
}
